package dev.sidestep.netcode.operations;

import dev.sidestep.netcode.operations.SidecarCalls.Effect;
import dev.sidestep.netcode.operations.SidecarCalls.Outcome;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what the sidecar is told, round by round. What fails in one round is tried again in the next. */
final class SidecarReporter {
    private static final int SHUTDOWN_TRIES = 3;
    private static final Pattern PAST_STARTING = Pattern.compile(
            "\"status\"\\s*:\\s*\\{[^{}]*\"state\"\\s*:\\s*\"(RequestReady|Ready|Reserved|Allocated|Shutdown)\"");

    /** What the polling thread says of its server. */
    record Pulse(long ticks, int players) {}

    private final SidecarCalls calls;
    private final @Nullable PlayerCounter playerCounter;
    private Effect readiness = Effect.NONE;
    private long lastTicks;

    SidecarReporter(SidecarCalls calls, @Nullable PlayerCounter playerCounter) {
        this.calls = calls;
        this.playerCounter = playerCounter;
    }

    void report(Pulse pulse) {
        if (pulse.ticks() > lastTicks) {
            lastTicks = pulse.ticks();
            calls.post("/health");
            becomeReady();
        }
        if (playerCounter != null) {
            playerCounter.report(pulse.players());
        }
    }

    void shutDown() {
        int tries = 1;
        while (!calls.post("/shutdown").isDone() && tries < SHUTDOWN_TRIES) {
            tries++;
        }
    }

    /** A call whose answer was lost may have worked, and a second one would hand an allocated server out again. */
    private void becomeReady() {
        if (readiness == Effect.UNKNOWN) {
            Outcome gameServer = calls.call("GET", "/gameserver", "");
            if (gameServer.isDone()) {
                readiness = PAST_STARTING.matcher(gameServer.text()).find() ? Effect.DONE : Effect.NONE;
            }
        }
        if (readiness == Effect.NONE) {
            readiness = calls.post("/ready").effect();
        }
    }
}
