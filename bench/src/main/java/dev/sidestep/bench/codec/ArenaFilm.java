package dev.sidestep.bench.codec;

import dev.sidestep.demo.world.Bot;
import dev.sidestep.demo.world.Levels;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;

/** A minute of the Arena workload, simulated beforehand so that playing it costs next to nothing. It loops. */
final class ArenaFilm {
    static final int PLAYERS = 64;
    static final int TICKS_PER_SNAPSHOT = 2;
    static final int TICKS = 3600;

    final Game game;
    final Simulation simulation;
    final long[] players = new long[PLAYERS];

    /** By tick, then lane, then row. */
    private final int[][][] ticks = new int[TICKS][][];

    ArenaFilm() {
        MovementRules rules = ArenaRules.builder(Levels.arena()).contact(false).build();
        game = Game.builder().module(rules).build();
        simulation = Simulation.create(game);
        List<SpawnPoint> starts = rules.level().spawnPoints();
        Bot[] bots = new Bot[PLAYERS];
        for (int i = 0; i < PLAYERS; i++) {
            players[i] = rules.spawn(simulation, starts.get(i % starts.size()));
            bots[i] = new Bot(i, game.tickRateHz());
        }
        for (int tick = 0; tick < TICKS; tick++) {
            for (int i = 0; i < PLAYERS; i++) {
                long player = players[i];
                bots[i].tick((field, value) ->
                        simulation.set(player, field, Internals.of(field).quantise(value)));
            }
            simulation.step();
            ticks[tick] = copyColumns();
        }
        Internals.of(simulation).tickEvents().clear();
        Internals.of(simulation).setTick(0);
    }

    private int[][] copyColumns() {
        int[][] columns = new int[Internals.of(game).laneCount()][PLAYERS];
        for (int lane = 0; lane < columns.length; lane++) {
            System.arraycopy(Internals.of(simulation).table().column(lane), 0, columns[lane], 0, PLAYERS);
        }
        return columns;
    }

    /** A value as it was some ticks ago. */
    int valueBefore(int ticksBack, int lane, int player) {
        return ticks[Math.floorMod(simulation.tick() - ticksBack, TICKS)][lane][player];
    }

    /** Puts the simulation into its state of the next tick. */
    void showNextTick() {
        long tick = simulation.tick() + 1;
        int[][] columns = ticks[(int) (tick % TICKS)];
        Table table = Internals.of(simulation).table();
        for (int lane = 0; lane < columns.length; lane++) {
            System.arraycopy(columns[lane], 0, table.column(lane), 0, PLAYERS);
        }
        Internals.of(simulation).setTick(tick);
    }
}
