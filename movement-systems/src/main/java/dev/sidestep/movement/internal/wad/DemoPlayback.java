package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.internal.Limits;
import dev.sidestep.movement.level.Level;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A demo being played on a map, in an ordinary {@link Simulation} of the Doom rules. Only movement is played: doors stay
 * as the map has them, and there are no monsters or weapons. Not thread-safe.
 *
 * @see TraceWriter
 */
public final class DemoPlayback {
    private final Demo demo;
    private final Simulation simulation;

    /** By a player's place in {@link Demo#players}. */
    private final long[] entities;

    /** By tick of the simulation: the tics of the demo that are not paused. */
    private final int[] playedTics;

    private DemoPlayback(MovementRules rules, Demo demo, List<Integer> playersInOrder) {
        this.demo = demo;
        playedTics = IntStream.range(0, demo.tics())
                .filter(tic -> !demo.isPaused(tic))
                .toArray();
        simulation = Simulation.create(
                Game.builder().tickRateHz(DoomRules.TICK_RATE_HZ).module(rules).build());
        entities = new long[playersInOrder.size()];
        for (int i = 0; i < entities.length; i++) {
            entities[demo.seat(playersInOrder.get(i))] =
                    rules.spawn(simulation, rules.level().spawnPoints().get(i));
        }
    }

    /**
     * Spawns the demo's players on a map, whichever map the demo itself names.
     *
     * @throws WadException if the map has no nodes, no blockmap, or no start for one of the players
     */
    public static DemoPlayback start(WadMap map, Demo demo) throws WadException {
        Level level = map.levelFor(demo);
        MovementRules rules;
        try {
            rules = DoomRules.builder(level)
                    .commandLimit(Limits.MAX_COMMAND)
                    .escapeOverlaps(false)
                    .build();
        } catch (IllegalArgumentException e) {
            throw map.fault(String.valueOf(e.getMessage()));
        }
        return new DemoPlayback(rules, demo, map.playersInOrder(demo));
    }

    /** The simulation, whose tick is the number of tics played. Restoring a saved state of it rewinds the demo. */
    public Simulation simulation() {
        return simulation;
    }

    /**
     * The entity of one of {@link Demo#players}.
     *
     * @throws IllegalArgumentException if the demo has no such player
     */
    public long entity(int player) {
        return entities[demo.seat(player)];
    }

    /** The number of the demo's tic that a tick of the simulation played. Both count from 1. */
    int ticOf(long tick) {
        return playedTics[(int) tick - 1] + 1;
    }

    /** Plays the next tic that is not paused, without allocating. Returns false, having done nothing, once the demo is over. */
    public boolean advance() {
        if (simulation.tick() >= playedTics.length) {
            return false;
        }
        int tic = playedTics[(int) simulation.tick()];
        for (int seat = 0; seat < entities.length; seat++) {
            long entity = entities[seat];
            simulation.set(entity, Input.FORWARD, demo.forward(tic, seat));
            simulation.set(entity, Input.SIDE, demo.side(tic, seat));
            simulation.set(entity, Input.YAW, simulation.get(entity, Movement.YAW) + demo.turn(tic, seat));
        }
        simulation.step();
        return true;
    }
}
