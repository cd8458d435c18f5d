package dev.sidestep.bench.server;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/** A Crowd whose movers collide, each played by a real client on a mixed link, with the server and the clients timed apart. */
public final class ContactMatch implements AutoCloseable {
    /** How many clients play. */
    public static final int CLIENTS = 144;

    /** How many ticks make a round. */
    public static final int ROUND_TICKS = 60;

    /**
     * What one round cost.
     *
     * @param serverNs processor time for each tick
     * @param clientNs the same for one client, on average
     *
     * @param replayedTicks for each client and tick
     * @param bytesDown for each client and second
     */
    public record Round(double serverNs, double clientNs, double replayedTicks, double bytesDown) {}

    private final Stopwatch stopwatch = new Stopwatch(false);
    private final CrowdServer crowd;
    private final List<Client> clients = new ArrayList<>();
    private long tick;

    /** Plays until all have settled, each predicting the movers within this distance. */
    public ContactMatch(double predictWithinUnits) {
        CrowdServer.Workload workload = CrowdServer.Workload.of(CLIENTS);
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport serverEnd = network.listen();
        crowd = new CrowdServer(workload, serverEnd, 1, stopwatch);
        for (int number = 0; number < CLIENTS; number++) {
            clients.add(Traffic.botClient(workload, network.connect(serverEnd), number, Traffic.Links.MIXED));
        }
        while (crowd.cell.members().size() < CLIENTS) {
            next();
        }
        crowd.cell.members().forEach(member -> member.setPredictionRadius(predictWithinUnits));
    }

    /** Plays a round. */
    public Round next() {
        long replayedBefore = replayedTicks();
        long sentBefore = crowd.server.count(Counter.SENT_BYTES);

        long serverNs = 0;
        long clientsNs = 0;
        for (int i = 0; i < ROUND_TICKS; i++) {
            long nowNs = tick++ * CrowdServer.TICK_NS;
            long startNs = stopwatch.nowNs();
            for (int client = 0; client < CLIENTS; client++) {
                clients.get(client).poll(nowNs);
            }
            long middleNs = stopwatch.nowNs();
            crowd.server.poll(nowNs);
            clientsNs += middleNs - startNs;
            serverNs += stopwatch.nowNs() - middleNs;
        }

        double clientTicks = (double) CLIENTS * ROUND_TICKS;
        return new Round(
                (double) serverNs / ROUND_TICKS,
                (double) clientsNs / clientTicks,
                (double) (replayedTicks() - replayedBefore) / clientTicks,
                (double) (crowd.server.count(Counter.SENT_BYTES) - sentBefore)
                        / clientTicks
                        * CrowdServer.TICK_RATE_HZ);
    }

    private long replayedTicks() {
        return clients.stream()
                .mapToLong(client -> client.count(Counter.REPLAYED_TICKS))
                .sum();
    }

    /** How many other movers a client predicts now, on average. */
    public double meanOthersPredicted() {
        long predicted = 0;
        for (Client client : clients) {
            predicted += crowd.cell.members().stream()
                    .filter(member ->
                            member.avatar() != client.avatar() && client.view().isPredicted(member.avatar()))
                    .count();
        }
        return (double) predicted / CLIENTS;
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        crowd.server.close();
    }
}
