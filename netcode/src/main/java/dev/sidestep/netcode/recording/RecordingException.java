package dev.sidestep.netcode.recording;

import dev.sidestep.netcode.internal.recording.Fault;
import java.nio.file.Path;

/** A recording cannot be written or read. The message is one line that names the file and the cause. */
public final class RecordingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private RecordingException(String message, Fault fault) {
        super(message + ": " + fault.getMessage(), fault.getCause());
    }

    static RecordingException writing(Path file, Fault fault) {
        return new RecordingException("cannot record to " + file, fault);
    }

    static RecordingException reading(Path file, Fault fault) {
        return new RecordingException("cannot read " + file, fault);
    }
}
