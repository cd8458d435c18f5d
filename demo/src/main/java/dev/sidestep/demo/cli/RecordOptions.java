package dev.sidestep.demo.cli;

import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.run.ServerLoop;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.recording.RecordingException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether a run is recorded, and the recorder while it is. */
final class RecordOptions implements ServerLoop.Hook {
    private final Terminal terminal;

    @Option(names = "--record", paramLabel = "FILE", order = 8, description = "Record the game, for replay.")
    private @Nullable Path file;

    @Option(names = "--overwrite", order = 9, description = "Let --record replace an existing file.")
    private boolean overwrite;

    private @Nullable Recorder recorder;
    private @Nullable RecordingException failure;

    RecordOptions(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Starts to record, if that was asked for, and says whether it was. */
    boolean start(Cell cell, boolean onSimulatedTime) {
        if (file == null) {
            return false;
        }
        try {
            recorder = Recorder.builder(file)
                    .overwrite(overwrite)
                    .waitForDisk(onSimulatedTime)
                    .start(cell);
            return true;
        } catch (RecordingException e) {
            boolean exists = e.getCause() instanceof FileAlreadyExistsException;
            throw exists ? new RunFailure(e.getMessage() + " (--overwrite replaces it)", e) : e;
        }
    }

    /** A server's players matter more than its recording, so it only says that the recording has ended. */
    @Override
    public void afterPoll(long nowNs) {
        if (recorder != null && failure == null) {
            failure = recorder.failure().orElse(null);
            if (failure != null) {
                terminal.note(failure.getMessage() + "; the game goes on unrecorded");
            }
        }
    }

    @Override
    public void onClose() {
        try {
            if (recorder != null) {
                recorder.close();
            }
        } catch (RecordingException e) {
            failure = e;
        }
    }

    /** Fails the command if the recording ended early. Call it after the report, which is still worth having. */
    void checkFinished() {
        if (failure != null) {
            throw failure;
        }
    }
}
