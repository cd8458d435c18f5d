package dev.sidestep.netcode.internal.stored.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Reads and writes a file in one piece. */
public final class WholeFiles {
    private WholeFiles() {}

    public static byte[] read(Path file, int maxBytes) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new RecordingFailure("it is not a file");
        }
        try {
            if (Files.size(file) > maxBytes) {
                throw new RecordingFailure("it is above " + (maxBytes >> 20) + " MiB");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
    }

    /** Whenever the process or the machine stops, the file has all of its old bytes or all of the new. */
    public static void replace(Path file, byte[] bytes) {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path folder = target.getParent();
            if (folder == null || (Files.exists(target) && !Files.isRegularFile(target))) {
                throw new RecordingFailure("it is not a file");
            }
            Path draft = Files.createTempFile(folder, ".sidestep-", ".tmp");
            try {
                writeToDevice(draft, ByteBuffer.wrap(bytes));
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            forceRename(folder);
        } catch (IOException e) {
            throw new RecordingFailure(e);
        }
    }

    private static void writeToDevice(Path file, ByteBuffer bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
            channel.force(true);
        }
    }

    private static void forceRename(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException ignored) {
            // Windows cannot open a folder. At worst a power cut then brings back the old file, whole.
        }
    }
}
