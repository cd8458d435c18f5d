package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.RowList;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the game's systems on remote entities, on the shown timeline and with the inputs that the server applied. So
 * between two samples, and for a bounded time after the last, an entity still follows walls and arcs.
 */
final class RemoteSimulator {
    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final Scene scene;
    private final long maxExtrapolationTicks;
    private final RowList rows;
    private final List<Figure> figures = new ArrayList<>();
    private final List<Replica> replicas = new ArrayList<>();

    RemoteSimulator(Engine engine, Cadence cadence, Scene scene, double maxExtrapolationTicks) {
        this.engine = engine;
        this.cadence = cadence;
        this.scene = scene;
        this.maxExtrapolationTicks = Math.max((long) maxExtrapolationTicks, cadence.ticksPerFrame());
        table = engine.table();
        rows = new RowList(table);
    }

    /** Lists a figure that has not yet reached the tick of the next {@link #catchUp}. */
    void enlist(Figure figure, Replica replica) {
        figures.add(figure);
        replicas.add(replica);
    }

    /**
     * Simulates the listed figures up to a tick. One that was just snapped to a sample has the difference blended away;
     * any other moves on smoothly. Returns whether any system ran.
     */
    boolean catchUp(long toTick, long nowNs) {
        long fromTick = toTick;
        for (int i = 0; i < figures.size(); i++) {
            fromTick = Math.min(fromTick, figures.get(i).simulatedThroughTick);
        }
        boolean ran = false;
        long predictedTick = engine.tick();
        for (long tick = Math.max(fromTick, toTick - 2 * maxExtrapolationTicks) + 1; tick <= toTick; tick++) {
            ran |= step(tick);
        }
        engine.setTick(predictedTick);
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            figure.simulatedThroughTick = Math.max(figure.simulatedThroughTick, toTick);
            if (figure.snapped) {
                figure.snapped = false;
                scene.corrected(figure, table.row(figure.id), timeBefore(toTick), nowNs);
            }
        }
        figures.clear();
        replicas.clear();
        return ran;
    }

    private boolean step(long tick) {
        rows.clear();
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            if (figure.simulatedThroughTick < tick && isMoving(figure, replicas.get(i), tick)) {
                applyInput(replicas.get(i), table.row(figure.id), tick);
                rows.insert(table.row(figure.id));
            }
        }
        boolean runs = rows.size() > 0;
        if (runs) {
            engine.setTick(tick - 1);
            try {
                engine.stepRemote(rows);
            } catch (RuntimeException e) {
                throw new StepFailure(tick, e);
            }
            discardSpawns();
        }
        for (int i = 0; i < figures.size(); i++) {
            Figure figure = figures.get(i);
            if (figure.simulatedThroughTick < tick && !figure.snapped) {
                scene.stepped(figure, table.row(figure.id), timeBefore(tick));
            }
        }
        return runs;
    }

    private boolean isMoving(Figure figure, Replica replica, long tick) {
        if (!figure.resting) {
            return tick - cadence.tickOf(figure.sampleFrame) <= maxExtrapolationTicks;
        }
        return replica.find(frameAtOrAfter(tick)) != Replica.ABSENT;
    }

    /** Gives a row the input of a tick, if the sample that ends that tick's frame has come. Otherwise its input holds. */
    private void applyInput(Replica replica, int row, long tick) {
        long frame = frameAtOrAfter(tick);
        int place = replica.find(frame);
        if (place == Replica.ABSENT) {
            return;
        }
        Shape shape = replica.shape(place);
        int ticksBack = (int) (cadence.tickOf(frame) - tick);
        if (ticksBack > shape.earlierTicks || shape.isQuantised() || shape.mask != table.mask(row)) {
            return;
        }
        for (int i = 0, input = 0; i < shape.stateWidth; i++) {
            if (shape.field(i).isInput()) {
                int index = ticksBack == 0 ? i : shape.stateWidth + (ticksBack - 1) * shape.inputWidth + input;
                table.column(shape.lanes[i])[row] = replica.values[replica.offset(place) + index];
                input++;
            }
        }
    }

    /** The server sends what remote entities spawn, and these would be twins. */
    private void discardSpawns() {
        for (int i = 0; i < rows.size(); i++) {
            if (scene.find(table.id(rows.get(i))) == null) {
                engine.entities().destroy(rows.get(i));
            }
        }
    }

    private long frameAtOrAfter(long tick) {
        return cadence.frameOf(tick - 1) + 1;
    }

    private double timeBefore(long tick) {
        return (double) (tick - 1 - cadence.originTick());
    }
}
