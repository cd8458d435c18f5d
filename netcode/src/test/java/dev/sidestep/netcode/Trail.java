package dev.sidestep.netcode;

import dev.sidestep.netcode.Pucks.Puck;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Where one client drew one entity along x, frame by frame, from now on. Frames without the entity are left out. */
final class Trail {
    final List<Double> xs = new ArrayList<>();

    Trail(Player player, long entity) {
        Runnable earlier = player.afterFrame;
        player.afterFrame = () -> {
            earlier.run();
            if (player.client.simulation().exists(entity)) {
                xs.add(player.client.view().getDouble(entity, Puck.X));
            }
        };
    }

    double last() {
        return xs.get(xs.size() - 1);
    }

    /** The moves from each frame to the next. */
    DoubleSummaryStatistics steps() {
        DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        for (int i = 1; i < xs.size(); i++) {
            steps.accept(xs.get(i) - xs.get(i - 1));
        }
        return steps;
    }

    double longestStep() {
        return Math.max(steps().getMax(), -steps().getMin());
    }
}
