package dev.sidestep.movement.internal.wad;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
        } catch (NoSuchFileException e) {
            cause = "no such file";
        } catch (AccessDeniedException e) {
            cause = "permission denied";
        } catch (IOException e) {
            cause = "cannot be read: " + (e instanceof FileSystemException known ? known.getReason() : e.getMessage());
        }
        throw new WadException(file.toString(), cause);
    }
}
