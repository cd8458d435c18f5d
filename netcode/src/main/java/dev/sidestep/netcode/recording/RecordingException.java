package dev.sidestep.netcode.recording;

import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import java.nio.file.Path;

/** A recording or a save cannot be written or read. The message is one line that names the file and the cause. */
public final class RecordingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private RecordingException(String message, RecordingFailure failure) {
        super(message + ": " + failure.getMessage(), failure.getCause());
    }

    static RecordingException writing(Path file, RecordingFailure failure) {
        return new RecordingException("cannot record to " + file, failure);
    }

    static RecordingException of(String whatFailed, RecordingFailure failure) {
        return new RecordingException(whatFailed, failure);
    }

    static RecordingException reading(Path file, RecordingFailure failure) {
        return new RecordingException("cannot read " + file, failure);
    }
}
