package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import java.io.IOException;
import java.util.List;

/** Writes what one player of a demo does as CSV. Whatever is wrong with the map or the player is thrown first. */
public final class TraceWriter {
    private static final List<Field> STATE_COLUMNS = List.of(
            Movement.X,
            Movement.Y,
            Movement.Z,
            Movement.VELOCITY_X,
            Movement.VELOCITY_Y,
            Movement.VELOCITY_Z,
            Movement.YAW);

    private TraceWriter() {}

    /** Writes {@code tic,x,y,z,momx,momy,momz,angle} as raw 32-bit values: the spawn state, then each tic's. */
    public static void writeStates(WadMap map, Demo demo, int player, Appendable out) throws IOException {
        DemoPlayback playback = DemoPlayback.start(map, demo);
        Simulation simulation = playback.simulation();
        long entity = playback.entity(player);
        StringBuilder row = new StringBuilder();
        out.append("tic,x,y,z,momx,momy,momz,angle\n");
        for (int tic = 0; tic <= demo.tics(); tic++) {
            if (tic > 0 && !demo.isPaused(tic - 1)) {
                playback.advance();
            }
            row.setLength(0);
            row.append(tic);
            STATE_COLUMNS.forEach(column -> row.append(',').append(simulation.get(entity, column)));
            out.append(row.append('\n'));
        }
    }

    /** Writes {@code tic,line,side} for each crossing of a line with a special, where side 0 is from the front. */
    public static void writeCrossings(WadMap map, Demo demo, int player, Appendable out) throws IOException {
        DemoPlayback playback = DemoPlayback.start(map, demo);
        long entity = playback.entity(player);
        StringBuilder rows = new StringBuilder();
        playback.simulation().addEventListener(event -> {
            if (event.is(MovementEvents.LINE_CROSSED) && event.source() == entity) {
                rows.append(playback.ticOf(event.tick())).append(',').append(event.get(MovementEvents.LINE));
                rows.append(',').append(event.get(MovementEvents.FROM_BACK)).append('\n');
            }
        });
        out.append("tic,line,side\n");
        while (playback.advance()) {
            out.append(rows);
            rows.setLength(0);
        }
    }
}
