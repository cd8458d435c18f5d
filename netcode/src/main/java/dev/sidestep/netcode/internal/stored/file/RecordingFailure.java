package dev.sidestep.netcode.internal.stored.file;

import dev.sidestep.ecs.internal.io.FileErrors;
import java.io.IOException;

/** Why a recording or a save cannot be written or read, in words that follow the file's name. */
public final class RecordingFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RecordingFailure(String why) {
        super(why);
    }

    public RecordingFailure(IOException cause) {
        super(FileErrors.describe(cause), cause);
    }

    public static RecordingFailure damaged(String what) {
        return new RecordingFailure("it is damaged (" + what + ")");
    }
}
