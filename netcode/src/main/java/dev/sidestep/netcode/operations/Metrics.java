package dev.sidestep.netcode.operations;

import dev.sidestep.netcode.Connection;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.status.Counter;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The counters of a server and its connections at one moment. Taking them only copies numbers, so the slower work of
 * writing the text can be left to another thread. Immutable. {@link MetricsEndpoint} serves them over HTTP.
 */
public final class Metrics {
    /** The media type of {@link #toPrometheusText}. */
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** Only this many connections, the oldest, have series of their own. The server's totals cover them all. */
    private static final int MAX_CONNECTIONS = 1024;

    private static final long MILLION = 1_000_000;

    /** Prometheus wants seconds and bytes, so a value is what was read divided by {@code perUnit}. */
    private record Total(Counter counter, String name, long perUnit, String help) {}

    private record Family<T>(String name, String help, long perUnit, ToLongFunction<T> reading) {}

    private static final List<Total> CONNECTION_TOTALS = List.of(
            new Total(Counter.SENT_PACKETS, "sent_packets", 1, "Packets sent."),
            new Total(Counter.SENT_BYTES, "sent_bytes", 1, "UDP payload sent."),
            new Total(Counter.RECEIVED_PACKETS, "received_packets", 1, "Packets received."),
            new Total(Counter.RECEIVED_BYTES, "received_bytes", 1, "UDP payload received."),
            new Total(Counter.REJECTED_PACKETS, "rejected_packets", 1, "Packets dropped as malformed or forged."),
            new Total(Counter.DUPLICATE_PACKETS, "duplicate_packets", 1, "Packets dropped as repeats."),
            new Total(Counter.THROTTLED_PACKETS, "throttled_packets", 1, "Packets dropped by a rate limit."),
            new Total(Counter.DROPPED_MESSAGES, "dropped_messages", 1, "Messages that were not delivered."),
            new Total(Counter.DROPPED_EVENTS, "dropped_events", 1, "Events dropped because too many waited."),
            new Total(Counter.SNAPSHOTS, "snapshots", 1, "Snapshots sent."),
            new Total(Counter.SNAPSHOT_BITS, "snapshot_bytes", Byte.SIZE, "Size of the snapshots before sealing."),
            new Total(Counter.INPUT_TICKS, "input_ticks", 1, "Ticks simulated for a client, from its first input."),
            new Total(Counter.LATE_INPUTS, "late_inputs", 1, "Input ticks that ran without their input."),
            new Total(Counter.INPUT_WAIT_NANOS, "input_wait_seconds", 1000 * MILLION, "Time that inputs waited."));

    private static final List<Total> SERVER_TOTALS = List.of(
            new Total(Counter.TICKS, "ticks", 1, "Ticks run, over all cells."),
            new Total(Counter.DROPPED_TICKS, "dropped_ticks", 1, "Ticks never run because polling stalled."),
            new Total(Counter.CONNECTS, "connects", 1, "Clients that have connected."),
            new Total(Counter.DISCONNECTS, "disconnects", 1, "Clients that have gone."),
            new Total(Counter.CELL_FAILURES, "cell_failures", 1, "Cells closed by an exception in game code."));

    private static final List<Family<Server>> SERVER_FAMILIES = Stream.concat(
                    Stream.of(new Family<Server>(
                            "clients",
                            "Clients connected now.",
                            1,
                            server -> server.connections().size())),
                    Stream.concat(SERVER_TOTALS.stream(), CONNECTION_TOTALS.stream())
                            .map(total -> family(total, Server::count)))
            .toList();

    private static final List<Family<Connection>> CONNECTION_FAMILIES = Stream.concat(
                    Stream.of(
                            new Family<Connection>(
                                    "round_trip_seconds",
                                    "Smoothed round trip.",
                                    MILLION,
                                    connection -> Math.round(connection.roundTripMillis() * 1000)),
                            new Family<Connection>(
                                    "loss_ratio",
                                    "Share of recent packets to the client that were lost.",
                                    MILLION,
                                    connection -> Math.round(connection.lossPercent() / 100 * MILLION))),
                    CONNECTION_TOTALS.stream().map(total -> family(total, Connection::count)))
            .toList();

    private final long[] serverValues;
    private final long[] clientIds;
    private final long[][] connectionValues;

    private Metrics(Server server) {
        List<Connection> connections = server.connections().stream()
                .filter(Connection::isOpen)
                .limit(MAX_CONNECTIONS)
                .toList();
        serverValues = read(SERVER_FAMILIES, server);
        clientIds = connections.stream().mapToLong(Connection::clientId).toArray();
        connectionValues = connections.stream()
                .map(connection -> read(CONNECTION_FAMILIES, connection))
                .toArray(long[][]::new);
    }

    /** Copies the totals of the server and of its 1,024 oldest connections. It follows the server's rule for threads. */
    public static Metrics of(Server server) {
        return new Metrics(server);
    }

    /** The counters in the Prometheus text format, with a {@code client} label on those of a connection. Any thread. */
    public String toPrometheusText() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < SERVER_FAMILIES.size(); i++) {
            Family<Server> family = SERVER_FAMILIES.get(i);
            String name = "sidestep_" + family.name();
            describe(name, family, text);
            appendValue(serverValues[i], family, text.append(name));
        }
        for (int i = 0; i < CONNECTION_FAMILIES.size(); i++) {
            Family<Connection> family = CONNECTION_FAMILIES.get(i);
            String name = "sidestep_connection_" + family.name();
            describe(name, family, text);
            for (int client = 0; client < clientIds.length; client++) {
                text.append(name).append("{client=\"").append(clientIds[client]).append("\"}");
                appendValue(connectionValues[client][i], family, text);
            }
        }
        return text.toString();
    }

    private static <T> Family<T> family(Total total, ToLongBiFunction<T, Counter> count) {
        return new Family<>(
                total.name() + "_total",
                total.help(),
                total.perUnit(),
                source -> count.applyAsLong(source, total.counter()));
    }

    private static <T> long[] read(List<Family<T>> families, T source) {
        long[] values = new long[families.size()];
        Arrays.setAll(values, i -> families.get(i).reading().applyAsLong(source));
        return values;
    }

    private static void describe(String name, Family<?> family, StringBuilder text) {
        text.append("# HELP " + name + " " + family.help() + "\n");
        text.append("# TYPE " + name + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
    }

    private static void appendValue(long value, Family<?> family, StringBuilder text) {
        text.append(' ');
        if (family.perUnit() == 1) {
            text.append(value);
        } else {
            text.append((double) value / family.perUnit());
        }
        text.append('\n');
    }
}
