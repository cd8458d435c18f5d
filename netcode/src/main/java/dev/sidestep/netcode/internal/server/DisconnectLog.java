package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.message.Declarations;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Logs why clients go. A reason that points to a mistake in the game is a warning; but any client can claim one, so there
 * is at most one warning in ten seconds.
 */
final class DisconnectLog {
    private static final long QUIET_NS = 10_000_000_000L;

    private final Logger log;
    private boolean hasWarned;
    private long warnedNs;
    private long passedOver;

    DisconnectLog(Logger log) {
        this.log = log;
    }

    void write(ServerConnection connection, CloseReason why, long nowNs) {
        boolean isMistake = switch (why.reason()) {
            case DIFFERENT_DECLARATIONS, CLIENT_FAILED, NO_CELL -> true;
            default -> false;
        };
        if (!isMistake || (hasWarned && nowNs - warnedNs < QUIET_NS)) {
            passedOver += isMistake ? 1 : 0;
            log.debug("{} is gone: {}", connection, why);
            return;
        }
        String others = passedOver == 0 ? "" : " (and " + passedOver + " more since the last warning)";
        log.warn("{} is gone: {}{}{}", connection, why, ownRanges(why, connection.cell), others);
        hasWarned = true;
        warnedNs = nowNs;
        passedOver = 0;
    }

    /** Only fingerprints go to the client, so this is the one place where both sides' ranges are known. */
    private static String ownRanges(CloseReason why, @Nullable ServerCell cell) {
        if (cell == null || cell.simulation == null) {
            return "";
        }
        return Declarations.rangesOf(Internals.of(cell.simulation.simulation.game()), why.detail())
                .map(ranges -> "; the server has " + ranges)
                .orElse("");
    }
}
