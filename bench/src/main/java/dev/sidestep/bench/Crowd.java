package dev.sidestep.bench;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * The standard large workload: a square level about the origin that grows with its population, with one mover for each
 * 128 by 128 units and a wall, a pillar or steps amid every four.
 */
public final class Crowd {
    /** How the movers' ids, and so their rows, are laid over the level. */
    public enum Order {
        /** Line by line, as when a game fills a level at its start. */
        BY_PLACE,
        /** At random, as after hours of play: the worst case for the processor's caches. */
        SHUFFLED,
        /** Line by line, but all in the one bare room of {@link #packedRoom}. */
        PACKED
    }

    private static final int SPACING = 128;
    private static final int PACKED_SPACING = 40;
    private static final int TILE = 2 * SPACING;
    private static final long SEED = 1;

    private final int movers;
    private final int tilesASide;

    /** Lays out a crowd of this many movers. */
    public Crowd(int movers) {
        this.movers = movers;
        tilesASide = (int) Math.ceil(Math.sqrt(movers) / 2);
    }

    /** Builds the level. */
    public Level level() {
        Random random = new Random(SEED);
        double half = tilesASide * TILE / 2.0;
        Level.Builder level = Level.builder().room(0, 256, Outline.rectangle(-half, -half, half, half));
        for (int tile = 0; tile < tilesASide * tilesASide; tile++) {
            double x = (tile % tilesASide + 0.5) * TILE - half;
            double y = (Math.floorDiv(tile, tilesASide) + 0.5) * TILE - half;
            switch (random.nextInt(5)) {
                case 0 ->
                    level.pillar(Outline.regular(4 + random.nextInt(3), 0, 0, 72)
                            .turned(random.nextInt(90))
                            .moved(x, y));
                case 1 -> level.platform(16, Outline.regular(4, x, y, 64)).platform(32, Outline.regular(4, x, y, 32));
                default -> {
                    int degrees = 90 * random.nextInt(2) + 10 * random.nextInt(5) - 20;
                    level.pillar(Outline.rectangle(-120, -12, 120, 12)
                            .turned(degrees)
                            .moved(x, y));
                }
            }
        }
        return level.build();
    }

    /** Builds a bare room in which the movers stand nearly shoulder to shoulder. */
    public Level packedRoom() {
        int half = tilesASide * PACKED_SPACING;
        return Level.builder()
                .room(0, 256, Outline.rectangle(-half, -half, half, half))
                .build();
    }

    /** Where the movers start, each clear of the walls and of the others. */
    public List<SpawnPoint> starts(Order order) {
        int columns = 2 * tilesASide;
        int spacing = order == Order.PACKED ? PACKED_SPACING : SPACING;
        int first = (spacing - columns * spacing) / 2;
        List<SpawnPoint> starts = new ArrayList<>();
        for (int i = 0; i < movers; i++) {
            int place = (int) ((long) i * columns * columns / movers);
            int x = first + place % columns * spacing;
            int y = first + place / columns * spacing;
            starts.add(SpawnPoint.ofFixed(x * Fixed.ONE, y * Fixed.ONE, 0));
        }
        if (order == Order.SHUFFLED) {
            Collections.shuffle(starts, new Random(SEED));
        }
        return starts;
    }

    /** A game in which every mover is a standard bot. */
    public static Game game(MovementRules rules, int tickRateHz) {
        return Game.builder()
                .tickRateHz(tickRateHz)
                .system(Phase.INPUT, BotSystem::new)
                .module(rules)
                .build();
    }

    /** A simulation of that game, under rules made for this crowd's level. */
    public Simulation simulation(MovementRules rules, int tickRateHz, Order order) {
        Simulation simulation = Simulation.create(game(rules, tickRateHz));
        for (SpawnPoint start : starts(order)) {
            rules.spawn(simulation, start);
        }
        return simulation;
    }
}
