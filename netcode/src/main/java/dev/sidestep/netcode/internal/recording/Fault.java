package dev.sidestep.netcode.internal.recording;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Why a recording cannot be written or read, in words that follow the file's name. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Fault(String why) {
        super(why);
    }

    public Fault(IOException cause) {
        super(describe(cause), cause);
    }

    static Fault damaged(String what) {
        return new Fault("it is damaged (" + what + ")");
    }

    private static String describe(IOException cause) {
        if (cause instanceof FileAlreadyExistsException) {
            return "it already exists";
        } else if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return reason == null ? cause.getClass().getSimpleName() : reason;
    }
}
