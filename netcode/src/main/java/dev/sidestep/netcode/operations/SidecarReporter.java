package dev.sidestep.netcode.operations;

import dev.sidestep.netcode.operations.SidecarClient.Effect;
import dev.sidestep.netcode.operations.SidecarClient.Outcome;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides what the sidecar is told, round by round. What fails in one round is tried again in the next. */
final class SidecarReporter {
    private static final int SHUTDOWN_TRIES = 3;
    private static final Pattern PAST_STARTING = Pattern.compile(
            "\"status\"\\s*:\\s*\\{[^{}]*\"state\"\\s*:\\s*\"(RequestReady|Ready|Reserved|Allocated|Shutdown)\"");

    /** Read on the polling thread. */
    record ServerStatus(long ticks, boolean hasPausedCell, int players) {}

    private final SidecarClient client;
    private final @Nullable PlayerCounter playerCounter;
    private Effect readiness = Effect.NONE;
    private long lastTicks;

    SidecarReporter(SidecarClient client, @Nullable PlayerCounter playerCounter) {
        this.client = client;
        this.playerCounter = playerCounter;
    }

    void report(ServerStatus status) {
        if (status.ticks() > lastTicks || status.hasPausedCell()) {
            lastTicks = status.ticks();
            client.post("/health");
            becomeReady();
        }
        if (playerCounter != null) {
            playerCounter.report(status.players());
        }
    }

    void shutDown() {
        int tries = 1;
        while (!client.post("/shutdown").isDone() && tries < SHUTDOWN_TRIES) {
            tries++;
        }
    }

    /** A call whose answer was lost may have worked, and a second one would hand an allocated server out again. */
    private void becomeReady() {
        if (readiness == Effect.UNKNOWN) {
            Outcome gameServer = client.call("GET", "/gameserver", "");
            if (gameServer.isDone()) {
                readiness = PAST_STARTING.matcher(gameServer.text()).find() ? Effect.DONE : Effect.NONE;
            }
        }
        if (readiness == Effect.NONE) {
            readiness = client.post("/ready").effect();
        }
    }
}
