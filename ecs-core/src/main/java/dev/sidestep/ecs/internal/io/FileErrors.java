package dev.sidestep.ecs.internal.io;

import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The JDK's message for the commonest file errors is only the file's name. This gives the cause instead. */
public final class FileErrors {
    private FileErrors() {}

    /** Why a file could not be read or written, in words that follow its name. */
    public static String describe(Exception error) {
        if (error instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (error instanceof FileAlreadyExistsException) {
            return "it already exists";
        } else if (error instanceof AccessDeniedException) {
            return "permission denied";
        } else if (error instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        }
        String reason = error instanceof FileSystemException named ? named.getReason() : error.getMessage();
        return reason == null ? error.getClass().getSimpleName() : reason;
    }
}
