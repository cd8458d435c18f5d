package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Shape;
import dev.sidestep.netcode.status.Counter;

/** Plays the entities that are not predicted along the shown timeline: they appear, take their samples, and go. */
final class Remotes {
    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final Replicas replicas;
    private final Scene scene;
    private final Tally tally;
    private final Interpolator interpolator;
    private final RemoteSimulator simulator;
    private long simulatedTick;
    private boolean anySimulated;

    Remotes(Engine engine, Cadence cadence, Replicas replicas, Scene scene, double maxExtrapolationTicks, Tally tally) {
        this.engine = engine;
        this.cadence = cadence;
        this.replicas = replicas;
        this.scene = scene;
        this.tally = tally;
        table = engine.table();
        interpolator = new Interpolator(engine, cadence, scene, maxExtrapolationTicks);
        simulator = new RemoteSimulator(engine, cadence, scene, maxExtrapolationTicks);
    }

    /** Moves everything on to a shown time. Returns whether any system ran. */
    boolean advance(double shown, long nowNs) {
        long shownTick = cadence.originTick() + (long) Math.floor(shown);
        // A simulated entity is drawn between two ticks, so it has to be one ahead.
        boolean ran = anySimulated && shownTick + 1 > simulatedTick && simulateOn(shownTick + 1, nowNs);
        simulatedTick = shownTick + 1;
        long shownFrame = cadence.frameOf(shownTick);
        long simulatedFrame = cadence.frameOf(simulatedTick);
        anySimulated = false;
        for (int i = replicas.all.size() - 1; i >= 0; i--) {
            Replica replica = replicas.all.get(i);
            Figure figure = scene.find(replica.id);
            if (figure != null && figure.predicted) {
                continue;
            }
            if (replica.isGone() && replica.goneFrame <= shownFrame) {
                if (figure != null) {
                    engine.entities().destroy(table.row(figure.id));
                    scene.remove(figure, replica.despawned);
                }
                replicas.discard(i);
                continue;
            }
            long frame = figure == null
                    ? replica.lastFrameIn(Replica.NO_FRAME, shownFrame)
                    : dueFrame(replica, figure.sampleFrame, shownFrame, figure.simulated ? simulatedFrame : shownFrame);
            if (frame != Replica.NO_FRAME && !replica.role.isPredicted()) {
                figure = figure == null ? appear(replica) : figure;
                take(figure, replica, frame, shown, nowNs);
            } else if (figure != null && !figure.simulated) {
                interpolator.refit(figure, replica, shown, nowNs);
            }
            anySimulated |= figure != null && figure.simulated;
        }
        ran |= simulator.catchUp(simulatedTick, nowNs);
        engine.entities().flush();
        return ran;
    }

    private boolean simulateOn(long toTick, long nowNs) {
        for (int i = 0; i < replicas.all.size(); i++) {
            Figure figure = scene.find(replicas.all.get(i).id);
            if (figure != null && figure.simulated && !figure.predicted) {
                simulator.enlist(figure, replicas.all.get(i));
            }
        }
        return simulator.catchUp(toTick, nowNs);
    }

    private static long dueFrame(Replica replica, long after, long shownFrame, long simulatedFrame) {
        if (after == Replica.NO_FRAME) {
            // It has just left prediction, and waits at its first sample for the shown timeline.
            return Math.max(replica.firstFrameAfter(after), replica.lastFrameIn(after, shownFrame));
        }
        long frame = replica.lastFrameIn(after, simulatedFrame);
        boolean isEarly =
                frame > shownFrame && replica.shape(replica.find(frame)).isQuantised();
        return isEarly ? replica.lastFrameIn(after, shownFrame) : frame;
    }

    private Figure appear(Replica replica) {
        engine.entities().create(replica.id);
        return scene.add(replica.id, replica.spawned);
    }

    private void take(Figure figure, Replica replica, long frame, double shown, long nowNs) {
        int row = table.row(figure.id);
        int place = replica.find(frame);
        Shape shape = replica.shape(place);
        engine.entities().setComponents(row, shape.mask);
        for (int i = 0; i < shape.stateWidth; i++) {
            table.column(shape.lanes[i])[row] = shape.field(i).clamp(replica.values[replica.offset(place) + i]);
        }
        engine.entities().markOverwritten(row);
        if (figure.circle != shape.circle) {
            resetUnsent(row, shape);
            figure.circle = shape.circle;
        }
        if (shape.isQuantised()) {
            if (figure.simulated) {
                figure.forgetSample();
            }
            interpolator.advance(figure, replica, row, frame, shown, nowNs);
            return;
        }
        // A new figure starts at this sample, and an interpolated leg ends there. Anything else was a guess.
        figure.snapped = figure.simulated || (figure.extrapolating && figure.mask != 0);
        if (!figure.snapped) {
            scene.stepped(figure, row, cadence.timeOfFrame(frame) - 1);
        } else if (!figure.simulated) {
            figure.motion.stopAt(shown);
        }
        figure.simulated = true;
        figure.sampleFrame = frame;
        figure.resting = replica.isResting(place);
        figure.simulatedThroughTick = cadence.tickOf(frame);
        simulator.enlist(figure, replica);
    }

    /** What an earlier mode was sent and this one is not would otherwise keep its last value for ever. */
    private void resetUnsent(int row, Shape shape) {
        Schema schema = engine.schema();
        for (int lane = 0; lane < schema.laneCount(); lane++) {
            if (shape.indexOf(lane) == Shape.ABSENT && schema.hasLane(shape.mask, lane)) {
                table.column(lane)[row] = schema.field(lane).initial();
            }
        }
    }

    /** Writes where the interpolated entities are drawn into their rows, before a predicted tick. */
    void place(double shown) {
        for (int i = 0; i < replicas.all.size(); i++) {
            Figure figure = scene.find(replicas.all.get(i).id);
            if (figure != null && !figure.predicted && !figure.simulated) {
                interpolator.place(figure, table.row(figure.id), shown);
            }
        }
    }

    void countUnderruns(double shown) {
        int moving = 0;
        int underruns = 0;
        for (int i = 0; i < replicas.all.size(); i++) {
            Replica replica = replicas.all.get(i);
            Figure figure = scene.find(replica.id);
            if (figure != null && !figure.predicted && !figure.resting) {
                moving++;
                underruns += !replica.isGone() && cadence.timeOfFrame(replica.newestFrame) < shown ? 1 : 0;
            }
        }
        tally.add(Counter.REMOTE_FRAMES, moving);
        tally.add(Counter.UNDERRUN_FRAMES, underruns);
    }
}
