package dev.sidestep.netcode.operations;

import dev.sidestep.netcode.operations.SidecarClient.Outcome;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;

/**
 * Keeps an Agones counter at the number of clients. Agones refuses a count above the counter's capacity and keeps the old
 * one, which would show a crowded server as having room. So such a count is sent as the capacity: full.
 */
final class PlayerCounter {
    private static final Pattern CAPACITY = Pattern.compile("\"capacity\"\\s*:\\s*\"?(\\d{1,18})");
    private static final long UNKNOWN = -1;

    private final SidecarClient client;
    private final Logger log;
    private final String name;
    private final String path;
    private long capacity = Long.MAX_VALUE;
    private long sentCount = UNKNOWN;

    PlayerCounter(SidecarClient client, String name, Logger log) {
        this.client = client;
        this.log = log;
        this.name = name;
        path = "/v1beta1/counters/" + name;
    }

    void report(int players) {
        if (players > capacity) {
            // An allocation may have raised it.
            readCapacity(players);
        }
        long count = Math.min(players, capacity);
        if (count != sentCount && send(count).isRefused()) {
            readCapacity(players);
            if (count > capacity) {
                send(capacity);
            }
        }
    }

    private Outcome send(long count) {
        Outcome outcome = client.call("PATCH", path, "{\"count\":\"" + count + "\"}");
        // A call that timed out may still have set the count.
        sentCount = outcome.isDone() ? count : UNKNOWN;
        return outcome;
    }

    private void readCapacity(int players) {
        Outcome counter = client.call("GET", path, "");
        Matcher digits = CAPACITY.matcher(counter.text());
        long latest = counter.isDone() && digits.find() ? Long.parseLong(digits.group(1)) : capacity;
        if (latest != capacity && players > latest) {
            log.warn(
                    "{} clients are more than the Agones counter \"{}\" holds, so it is kept full, at {}."
                            + " Give it a capacity of maxClients",
                    players,
                    name,
                    latest);
        }
        capacity = latest;
    }
}
