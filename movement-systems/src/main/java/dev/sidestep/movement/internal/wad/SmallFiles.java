package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.internal.io.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a whole file of bounded size, and puts what can go wrong in plain words. */
final class SmallFiles {
    private SmallFiles() {}

    static byte[] read(Path file, int maxBytes) throws WadException {
        String cause;
        try {
            if (Files.isRegularFile(file)) {
                if (Files.size(file) <= maxBytes) {
                    return Files.readAllBytes(file);
                }
            } else {
                try (InputStream pipe = Files.newInputStream(file)) {
                    byte[] bytes = pipe.readNBytes(maxBytes);
                    if (pipe.read() < 0) {
                        return bytes;
                    }
                }
            }
            cause = "larger than the limit of " + (maxBytes >> 20) + " MiB";
        } catch (IOException e) {
            cause = FileErrors.describe(e);
        }
        throw new WadException(file.toString(), cause);
    }
}
