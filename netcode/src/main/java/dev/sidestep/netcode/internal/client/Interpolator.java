package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.Shape;

/** Draws a remote entity on the line from its current sample to its next, and on past the last for a bounded time. */
final class Interpolator {
    private final Engine engine;
    private final Schema schema;
    private final Table table;
    private final Cadence cadence;
    private final Scene scene;
    private final double maxExtrapolationTicks;

    Interpolator(Engine engine, Cadence cadence, Scene scene, double maxExtrapolationTicks) {
        this.engine = engine;
        this.cadence = cadence;
        this.scene = scene;
        this.maxExtrapolationTicks = maxExtrapolationTicks;
        schema = engine.schema();
        table = engine.table();
    }

    /** Moves on to the sample of a frame, which the figure's row already holds. */
    void advance(Figure figure, Replica replica, int row, long frame, double shown, long nowNs) {
        long continuous = scene.catchUp(figure, row);
        boolean resting = replica.isResting(replica.find(frame));
        boolean hasTrend = !resting && figure.sampleFrame >= replica.sinceFrame;
        double ticks = hasTrend ? cadence.timeOfFrame(frame) - departure(figure, frame) : 1;
        for (int lane : scene.blendedLanes) {
            int value = table.column(lane)[row];
            boolean moves = hasTrend && schema.hasLane(continuous, lane);
            figure.trendPerTick[lane] = moves ? schema.field(lane).difference(figure.sample[lane], value) / ticks : 0;
            figure.sample[lane] = value;
        }
        figure.sampleFrame = frame;
        figure.resting = resting;
        // A leg that ran to its end meets this sample. One that was a guess does not.
        fit(figure, replica, figure.extrapolating ? continuous : 0, shown, nowNs);
    }

    /** Takes account of samples that have come since the leg was set. */
    void refit(Figure figure, Replica replica, double shown, long nowNs) {
        boolean endsAtNextFrame = !figure.extrapolating && figure.motion.spanTicks == cadence.ticksPerFrame();
        if (figure.fittedVersion != replica.version && (!endsAtNextFrame || figure.resting)) {
            fit(figure, replica, figure.mask, shown, nowNs);
        }
    }

    private void fit(Figure figure, Replica replica, long smoothedComponents, double shown, long nowNs) {
        Motion motion = figure.motion;
        if (smoothedComponents != 0) {
            motion.beginJump(shown);
        }
        long nextFrame = figure.sampleFrame < replica.sinceFrame
                ? Replica.NO_FRAME
                : replica.firstFrameAfter(figure.sampleFrame);
        int next = nextFrame == Replica.NO_FRAME ? Replica.ABSENT : replica.find(nextFrame);
        figure.extrapolating =
                next == Replica.ABSENT || replica.values[replica.offset(next) + Shape.TELEPORTS] != figure.teleports;
        motion.startTime =
                figure.extrapolating ? cadence.timeOfFrame(figure.sampleFrame) : departure(figure, nextFrame);
        motion.spanTicks =
                figure.extrapolating ? maxExtrapolationTicks : cadence.timeOfFrame(nextFrame) - motion.startTime;
        for (int lane : scene.blendedLanes) {
            int index =
                    figure.extrapolating ? Shape.ABSENT : replica.shape(next).indexOf(lane);
            motion.start[lane] = figure.sample[lane];
            if (index == Shape.ABSENT || !schema.hasLane(figure.mask, lane)) {
                motion.perTick[lane] = figure.trendPerTick[lane];
            } else {
                int target = replica.values[replica.offset(next) + index];
                motion.perTick[lane] = schema.field(lane).difference(figure.sample[lane], target) / motion.spanTicks;
            }
        }
        figure.fittedVersion = replica.version;
        if (smoothedComponents != 0) {
            motion.endJump(smoothedComponents, shown, nowNs);
        }
    }

    /** When the figure set out for a later frame's sample. One at rest is not sent, so it rested until just before. */
    private double departure(Figure figure, long toFrame) {
        return cadence.timeOfFrame(figure.resting ? toFrame - 1 : figure.sampleFrame);
    }

    /** Writes where the figure is drawn into its row, for predicted systems to collide with and aim at. */
    void place(Figure figure, int row, double shown) {
        int differences = 0;
        for (int lane : scene.blendedLanes) {
            FieldSpec field = schema.field(lane);
            if (schema.hasLane(figure.mask, lane)) {
                int value = field.nearest(figure.motion.at(lane, shown));
                differences |= value ^ table.column(lane)[row];
                table.column(lane)[row] = value;
            }
        }
        if (differences != 0) {
            engine.entities().markOverwritten(row);
        }
    }
}
