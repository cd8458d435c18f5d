package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.show.Switchboard.Dial;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.testing.Diagnostics;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The keys that spoil the link, take the netcode apart piece by piece, and show what it does. */
final class NetSwitches {
    final Switchboard board = new Switchboard();
    final Dial<Boolean> ghosts;
    final Dial<Boolean> gauges;
    final Dial<Boolean> graph;

    private final LinkConditions start;
    private final Dial<Double> roundTrip;
    private final Dial<Double> jitter;
    private final Dial<Double> loss;
    private final Dial<Boolean> prediction;
    private final Dial<Boolean> smoothing;
    private final Dial<Boolean> interpolation;
    private final Dial<RemoteMode> remotes;
    private final Dial<Boolean> nearby;
    private double predictWithinUnits;

    NetSwitches(LinkConditions start, RemoteMode remoteMode) {
        this.start = start;
        roundTrip = board.addNumber(
                Keys.NUM_1, "Added round trip", " ms", millis(start.delay().multipliedBy(2)), 0, 50, 100, 200, 400);
        jitter = board.addNumber(Keys.NUM_2, "Added jitter", " ms", millis(start.jitter()), 0, 10, 25, 50);
        loss = board.addNumber(Keys.NUM_3, "Added loss", " %", start.lossPercent(), 0, 2, 5, 10, 25);
        prediction = board.addSwitch(Keys.NUM_4, "Prediction", true);
        smoothing = board.addSwitch(Keys.NUM_5, "Smoothing", true);
        interpolation = board.addSwitch(Keys.NUM_6, "Interpolation", true);
        remotes = board.add(
                Keys.NUM_7,
                "Other players",
                new Dial<>(
                        remoteMode,
                        List.of(RemoteMode.INTERPOLATE, RemoteMode.SIMULATE),
                        mode -> mode.name().toLowerCase(Locale.ROOT)));
        ghosts = board.addSwitch(Keys.NUM_8, "Server ghosts", false);
        gauges = board.addSwitch(Keys.NUM_9, "Speed and dodge", true);
        graph = board.addSwitch(Keys.NUM_0, "Net graph", true);
        nearby = board.add(Keys.P, "Predict nearby", new Dial<>(true, List.of(true, false), this::describeNearby));
    }

    void press(int key, boolean isBack, Player player, SimulatedLink link) {
        if (!board.press(key, isBack)) {
            return;
        }
        link.set(conditions());
        if (key == Keys.NUM_7) {
            player.setRemoteMode(remotes.value());
        } else if (key == Keys.P) {
            player.predictNearby(nearby.value());
        }
    }

    /** What no key sets, such as a bottleneck, stays as it was at the start. */
    LinkConditions conditions() {
        return start.withRoundTrip(duration(roundTrip.value()))
                .withJitter(duration(jitter.value()))
                .withLossPercent(loss.value());
    }

    void applyTo(Player player) {
        Client client = player.client;
        predictWithinUnits = player.predictWithinUnits;
        Diagnostics.drawPrediction(client, prediction.value());
        Diagnostics.drawSmoothing(client, smoothing.value());
        Diagnostics.drawInterpolation(client, interpolation.value());
    }

    /** The server has the last word on the distance. */
    private String describeNearby(boolean on) {
        return on ? Math.round(predictWithinUnits) + " units" : "off";
    }

    private static double millis(Duration time) {
        return time.toNanos() / 1e6;
    }

    private static Duration duration(double millis) {
        return Duration.ofNanos(Math.round(millis * 1e6));
    }
}
