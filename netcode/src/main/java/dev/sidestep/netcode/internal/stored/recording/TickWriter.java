package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.ChunkWriter;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.recording.BlockWriter.Block;
import dev.sidestep.netcode.internal.stored.state.Header;
import dev.sidestep.netcode.internal.stored.state.Stage;
import dev.sidestep.netcode.internal.stored.state.StateCodec;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/** Encodes ticks on the simulation's thread, for a {@link BlockWriter}. After a failure it silently does nothing. */
public final class TickWriter {
    /** A block ends after a second, or sooner once it is this large. */
    private static final int FULL_BLOCK_BYTES = 1 << 21;

    private static final int MIN_BLOCK_BYTES = 1 << 17;
    private static final int USUAL_BYTES_PER_ENTITY_SECOND = 4096;

    private final Engine engine;
    private final int ticksPerBlock;
    private final StateCodec state;
    private final BlockWriter blocks;
    private @Nullable Block block;
    private @Nullable RecordingFailure failure;
    private Stage next = Stage.INPUTS;
    private int outsideEvents;
    private int wholeTickBytes;
    private int wholeMessageBytes;
    private boolean isStopped;

    /** Writes the header at once, and starts the writer thread, which closes the channel in the end. */
    public TickWriter(WritableByteChannel channel, Header header, Engine engine, boolean waitsWhenFull)
            throws IOException {
        this.engine = engine;
        ticksPerBlock = header.tickRateHz();
        state = new StateCodec(header.laneCount());
        ChunkEncoder plain = new ChunkEncoder(header.setup().length + MIN_BLOCK_BYTES);
        header.write(plain);
        ChunkWriter file = new ChunkWriter(channel);
        try {
            file.writePreamble(Format.RECORDING_MAGIC, Format.VERSION);
            file.write(Chunk.HEADER, 0, plain.array(), plain.length());
        } catch (IOException e) {
            try (file) {
                throw e;
            }
        }
        long usualBytes =
                Math.min(FULL_BLOCK_BYTES, (long) engine.table().entityCount() * USUAL_BYTES_PER_ENTITY_SECOND);
        blocks = new BlockWriter(file, MIN_BLOCK_BYTES + (int) usualBytes, waitsWhenFull);
    }

    /** Records a stage that has just ended. Those of a tick that began before the recording are skipped. */
    public void record(Stage stage) {
        if (isStopped || stage != next) {
            return;
        }
        try {
            Block into = block();
            state.writeChange(stage, engine.table(), into.ticks);
            next = switch (stage) {
                case INPUTS -> {
                    outsideEvents = engine.pendingEvents().size();
                    yield Stage.SYSTEMS;
                }
                case SYSTEMS -> {
                    writeEvents(engine.tickEvents(), into.ticks);
                    yield Stage.AFTERMATH;
                }
                case AFTERMATH -> {
                    endTick(into);
                    yield Stage.INPUTS;
                }
            };
        } catch (RecordingFailure e) {
            stop(e);
        }
    }

    /** Records a message as part of the tick that ends next. */
    public void recordMessage(int typeIndex, byte[] body) {
        if (isStopped) {
            return;
        }
        try {
            Block into = block();
            into.messages.number(into.tickCount);
            into.messages.number(typeIndex);
            into.messages.bytes(body);
        } catch (RecordingFailure e) {
            stop(e);
        }
    }

    /** Why the recording ended early, if it did. */
    public @Nullable RecordingFailure failure() {
        RecordingFailure ofWriter = blocks.failure();
        return ofWriter != null ? ofWriter : failure;
    }

    /** Ends the file early, unless it has ended. */
    public void abandon(String why) {
        if (!isStopped) {
            stop(new RecordingFailure(why));
        }
    }

    /** Ends the file after the last whole tick, and waits until it is written. */
    public void close() {
        if (!isStopped) {
            stop(null);
        }
        blocks.awaitEnd();
    }

    private Block block() {
        if (block == null) {
            block = blocks.take();
            state.clear();
        }
        return block;
    }

    private void writeEvents(EventLog events, ChunkEncoder out) {
        if (events.size() > Format.MAX_EVENTS_PER_TICK) {
            throw new RecordingFailure("one tick has more than " + Format.MAX_EVENTS_PER_TICK + " events");
        }
        out.number(events.size());
        out.number(outsideEvents);
        for (int i = 0; i < events.size(); i++) {
            out.number(events.typeIndex(i));
            out.bits(events.source(i));
            out.number(events.ordinal(i));
            for (int offset = 0; offset < events.payloadLength(i); offset++) {
                out.signed(events.payload(i, offset));
            }
        }
    }

    private void endTick(Block into) {
        wholeTickBytes = into.ticks.length();
        wholeMessageBytes = into.messages.length();
        if (++into.tickCount == ticksPerBlock || wholeTickBytes + wholeMessageBytes >= FULL_BLOCK_BYTES) {
            block = null;
            blocks.publish(into);
        }
    }

    private void stop(@Nullable RecordingFailure why) {
        isStopped = true;
        failure = why;
        if (block != null && block.tickCount > 0) {
            block.ticks.truncate(wholeTickBytes);
            block.messages.truncate(wholeMessageBytes);
            blocks.publish(block);
        }
        blocks.finish(why == null);
    }
}
