package dev.sidestep.web.server.internal.link;

import java.util.HashMap;
import java.util.Map;

/** A count for each host. The JDK's map stays fast even if someone picks addresses whose hash codes collide. */
final class HostCounts {
    private final Map<Long, Integer> counts = new HashMap<>();

    int of(long host) {
        return counts.getOrDefault(host, 0);
    }

    void add(long host) {
        counts.merge(host, 1, Integer::sum);
    }

    void remove(long host) {
        counts.computeIfPresent(host, (key, count) -> count == 1 ? null : count - 1);
    }

    void clear() {
        counts.clear();
    }
}
