package dev.sidestep.demo.window;

import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import java.util.Objects;
import java.util.Optional;

/** One person's game in a window. */
public final class Play {
    private Play() {}

    /**
     * Who joins what, and how.
     *
     * @param serverName what to call the server while connecting
     * @param client a client over {@code link}, with its token and timeouts
     * @param conditions what {@code link} starts with; the player's keys change them
     */
    public record Seat(
            String name,
            String serverName,
            Client.Builder client,
            LinkConditioner link,
            LinkConditions conditions,
            RemoteMode remoteMode) {}

    /**
     * How it ended.
     *
     * @param failure why the player was cut off, as a phrase
     */
    public record Outcome(Report report, Optional<String> failure) {}

    /**
     * Plays until the window closes, and closes the link.
     *
     * @throws RunFailure if there can be no window, the player never joined, or the screenshot cannot be written
     */
    public static Outcome run(Seat seat, WindowSettings window) {
        try (Player player = new Player(seat.name, seat.client.remoteMode(seat.remoteMode));
                LinkPump link = LinkPump.start(seat.link)) {
            NetSwitches switches = new NetSwitches(seat.conditions, seat.remoteMode);
            GameWindow.run("Sidestep", new LiveGame(player, seat.serverName, link, switches), window);
            Client client = player.client;
            if (client.cellName().isEmpty()) {
                throw new RunFailure("cannot join " + seat.serverName + ": "
                        + Objects.requireNonNullElse(player.farewell, "the window closed before it answered"));
            }
            Report report = new Report()
                    .count(Figure.CONNECTED, client.isInCell() ? 1 : 0)
                    .count(Figure.SNAPSHOTS, client.count(Counter.SNAPSHOTS))
                    .count(Figure.CORRECTIONS, client.count(Counter.AVATAR_CORRECTIONS))
                    .onlyIf(client.count(Counter.SNAPSHOTS) > 0, Figure.CORRECTIONS)
                    .count(Figure.DODGES, player.dodges);
            player.stalls.addTo(report);

            return new Outcome(
                    report,
                    Optional.ofNullable(player.farewell)
                            .map(why -> "disconnected from " + seat.serverName + ": " + why));
        }
    }
}
