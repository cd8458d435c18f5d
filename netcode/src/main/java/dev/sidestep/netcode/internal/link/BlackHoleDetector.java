package dev.sidestep.netcode.internal.link;

import org.jspecify.annotations.Nullable;

/** Notices a path that drops every large packet and passes small ones, as a tunnel with too small an MTU does. */
final class BlackHoleDetector {
    /** IPv4 promises to carry a UDP payload of this size. */
    private static final int SAFE_BYTES = 548;

    /** A strike is a large packet lost and then a small one delivered. Random loss does not give this many in a row. */
    private static final int STRIKES = 16;

    private static final long MIN_STRIKE_GAP_NS = 200_000_000;
    private static final long FORGET_AFTER_NS = 5_000_000_000L;
    private static final int NONE = Integer.MAX_VALUE;

    private int smallestLostBytes = NONE;
    private boolean hasNewLoss;
    private boolean wantsProbe;
    private int strikes;
    private long lastStrikeNs;

    void onLost(int sizeBytes) {
        if (sizeBytes > SAFE_BYTES) {
            smallestLostBytes = Math.min(smallestLostBytes, sizeBytes);
            hasNewLoss = true;
            wantsProbe = true;
        }
    }

    void onAcked(int sizeBytes, long nowNs) {
        wantsProbe = false;
        if (sizeBytes >= smallestLostBytes) {
            smallestLostBytes = NONE;
            hasNewLoss = false;
            strikes = 0;
        } else if (hasNewLoss && (strikes == 0 || nowNs - lastStrikeNs >= MIN_STRIKE_GAP_NS)) {
            strikes = strikes > 0 && nowNs - lastStrikeNs < FORGET_AFTER_NS ? strikes + 1 : 1;
            lastStrikeNs = nowNs;
            hasNewLoss = false;
        }
    }

    /** Whether to send a small packet now, to tell a black hole from an outage. */
    boolean takeProbe() {
        boolean wanted = wantsProbe;
        wantsProbe = false;
        return wanted;
    }

    /** What to tell the player, or null while the path is not known to be at fault. */
    @Nullable
    String diagnosis() {
        return strikes < STRIKES
                ? null
                : "small packets arrive, but none of " + smallestLostBytes
                        + " bytes or more: the likely cause is a VPN or tunnel whose MTU is below 1,248 bytes";
    }
}
