package dev.sidestep.netcode.internal.session;

import dev.sidestep.netcode.internal.support.TokenBucket;
import java.util.Arrays;

/**
 * A rate limit that many hosts share. A host that asks seldom may empty the common bucket; one that has used up its
 * own small allowance gets only the upper half of it. So a flood takes what is spare and no more, while a crowd behind
 * one address still gets the whole rate. Hosts are hashed, with a secret, into a fixed table.
 */
final class FairLimit {
    private static final int TABLE_BITS = 12;

    private final TokenBucket[] hosts = new TokenBucket[1 << TABLE_BITS];
    private final TokenBucket common;
    private final int reserve;
    private final long multiplier;

    FairLimit(int perSecond, int burst, int hostPerSecond, long secret) {
        common = new TokenBucket(perSecond, burst);
        reserve = burst / 2;
        multiplier = secret | 1;
        Arrays.setAll(hosts, i -> new TokenBucket(hostPerSecond, 2 * hostPerSecond));
    }

    boolean tryTake(long host, long nowNs) {
        TokenBucket own = hosts[(int) ((host * multiplier) >>> (Long.SIZE - TABLE_BITS))];
        boolean modest = own.allows(0, nowNs);
        if (!common.allows(modest ? 0 : reserve, nowNs)) {
            return false;
        }
        common.take(1, nowNs);
        if (modest) {
            own.take(1, nowNs);
        }
        return true;
    }
}
