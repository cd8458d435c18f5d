package dev.sidestep.netcode.internal.stored.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Game;
import dev.sidestep.netcode.MessageTypes;
import dev.sidestep.netcode.Pucks;
import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkWriter;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recording;
import dev.sidestep.netcode.recording.RecordingException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.zip.Inflater;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Files whose checksums are right and whose contents are not. */
class HostileFileTest {
    record Call(String text) {}

    private static final Game GAME = Pucks.builder().build();
    private static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Call.class).build();
    private static final long MAX_ALLOCATED_BYTES = 16 << 20;

    private final com.sun.management.ThreadMXBean threads =
            ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<byte[]> contents = new ArrayList<>();
    private final Path file = Files.createTempFile("hostile", ".sidestep");

    HostileFileTest() throws Exception {
        Path kept = Path.of(Objects.requireNonNull(Pucks.class.getResource("rink-format-1.sidestep"))
                .toURI());
        byte[] bytes = Files.readAllBytes(kept);
        for (int offset = Format.PREAMBLE_BYTES; offset < bytes.length; ) {
            ByteBuffer label = Format.littleEndian(Chunk.LABEL_BYTES).put(bytes, offset, Chunk.LABEL_BYTES);
            Chunk chunk = Chunk.ofLabel(offset, label.flip());
            Inflater inflater = new Inflater(true);
            inflater.setInput(bytes, offset + Chunk.LABEL_BYTES, chunk.storedBytes());
            byte[] plain = new byte[chunk.plainBytes()];
            assertThat(inflater.inflate(plain)).isEqualTo(plain.length);
            inflater.end();
            chunks.add(chunk);
            contents.add(plain);
            offset = (int) chunk.end();
        }
    }

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    @StatisticsReport(StatisticsReport.StatisticsReportMode.OFF)
    @Property(seed = "20", tries = 150)
    void anyContentsPlayOrAreRefusedInOneLineAndLittleMemory(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int victim = random.nextInt(chunks.size() - 1);
        byte[] plain = contents.get(victim).clone();
        int at = random.nextInt(plain.length);
        // Runs of 0xFF make the largest numbers.
        Arrays.fill(plain, at, Math.min(plain.length, at + random.nextInt(6)), (byte) 0xFF);
        plain[random.nextInt(plain.length)] = (byte) random.nextInt();
        write(Format.VERSION, victim, plain);
        long before = threads.getCurrentThreadAllocatedBytes();

        String refusal = use();

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MAX_ALLOCATED_BYTES);
        assertThat(refusal).matches("|cannot read .*: it is damaged \\([a-z0-9 ]+\\)");
        // A reader that refused everything would pass the checks above.
        Statistics.collect(refusal.isEmpty() ? "played" : "refused");
        Statistics.coverage(outcomes -> {
            outcomes.check("played").percentage(percent -> percent > 10);
            outcomes.check("refused").percentage(percent -> percent > 10);
        });
    }

    @Example
    void labelThatPromisesMuchSizesNothing() throws IOException {
        write(Format.VERSION, -1, new byte[0]);
        assertThat(use()).isEmpty();
        Chunk real = chunks.get(0);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer label = Format.littleEndian(Chunk.LABEL_BYTES);
            channel.read(label, real.offset());
            Chunk written = Chunk.ofLabel(real.offset(), label.flip());
            Chunk boast =
                    new Chunk(0, Chunk.HEADER, 0, written.storedBytes(), Format.MAX_CHUNK_BYTES, written.checksum());
            channel.write(boast.label(), real.offset());
        }
        long before = threads.getCurrentThreadAllocatedBytes();

        assertThat(use()).endsWith("(the chunk at byte 16 is shorter than it says)");
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(MAX_ALLOCATED_BYTES);
    }

    @Example
    void newerFormatIsRefusedByNumber() throws IOException {
        write(Format.VERSION + 1, -1, new byte[0]);

        assertThat(use()).isEqualTo("cannot read " + file + ": it has format 2, and this release reads up to 1");
    }

    private void write(int version, int replaced, byte[] replacement) throws IOException {
        Files.delete(file);
        try (ChunkWriter out =
                new ChunkWriter(FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW))) {
            out.writePreamble(Format.RECORDING_MAGIC, version);
            for (int i = 0; i < chunks.size(); i++) {
                byte[] plain = i == replaced ? replacement : contents.get(i);
                out.write(chunks.get(i).kind(), chunks.get(i).ticks(), plain, plain.length);
            }
        }
    }

    /** Why the file was refused, or nothing. */
    private String use() {
        try (Recording recording = Recording.open(file)) {
            recording.verify(GAME);
            Playback.builder(recording, GAME).messages(MESSAGES).build().advance(Long.MAX_VALUE);
            return "";
        } catch (RecordingException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
