package dev.sidestep.demo.window;

import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.run.RunFailure;
import dev.sidestep.demo.show.LiveGame;
import dev.sidestep.demo.show.Seat;
import java.util.Optional;

/** One person's game in a window. */
public final class Play {
    private Play() {}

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
        DesktopHost host = new DesktopHost();
        try (LiveGame game = new LiveGame(seat, host)) {
            try (LinkPump unused = LinkPump.start(game)) {
                new GameWindow(game, host, window).run("Sidestep");
            }
            if (!game.hasJoined()) {
                throw new RunFailure("cannot join " + seat.serverName() + ": "
                        + game.loss().orElse("the window closed before it answered"));
            }
            return new Outcome(
                    game.report(), game.loss().map(why -> "disconnected from " + seat.serverName() + ": " + why));
        }
    }
}
