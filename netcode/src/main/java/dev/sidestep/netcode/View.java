package dev.sidestep.netcode;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.view.ShownFields;

/**
 * What a renderer draws of one cell, as of the client's last poll. Nothing here allocates, except to read a text. It follows its {@link Client}'s
 * rule for threads.
 */
public final class View {
    private final ShownFields fields;
    private final Engine engine;
    private final RenderState renderState;
    private final ClientHooks hooks;

    View(Simulation simulation, RenderState renderState, ClientHooks hooks) {

        this.renderState = renderState;
        this.hooks = hooks;
        engine = Internals.of(simulation);
        fields = new ShownFields(engine, this::drawn);
    }

    /**
     * The value of any field for this frame: in units if it is fixed-point, in radians from -π to π if it is an angle, and
     * otherwise a plain number. A blended field is between two ticks or snapshots, with corrections eased in. A field that
     * this client is not sent has its initial value, or what the client's own systems have made of that.
     *
     * @throws IllegalArgumentException if the entity does not exist here, or lacks the field
     */
    public double getDouble(long entity, Field field) {
        hooks.guard.check("View.getDouble");
        return fields.get(drawable(entity), field);
    }

    /** As {@link #getDouble}, for a float. */
    public float get(long entity, FloatField field) {
        hooks.guard.check("View.get");
        return fields.get(drawable(entity), field);
    }

    /** As {@link #getDouble}, for an enum or a text. A text is a new string. */
    public <T> T get(long entity, ValueField<T> field) {
        hooks.guard.check("View.get");
        return fields.get(drawable(entity), field);
    }

    /** As {@link #getDouble}, for a rotation. It fills an array with x, y, z and w, and returns it. */
    public float[] get(long entity, RotationField field, float[] into) {
        hooks.guard.check("View.get");
        return fields.get(drawable(entity), field, into);
    }

    /** Whether a flag is set or a button held in this frame. Its errors are those of {@link #getDouble}. */
    public boolean is(long entity, Field flag) {
        hooks.guard.check("View.is");
        return fields.get(drawable(entity), flag) != 0;
    }

    /** Whether the client predicts the entity, so that it is drawn in the present. False for one that does not exist. */
    public boolean isPredicted(long entity) {
        hooks.guard.check("View.isPredicted");
        return renderState.isPredicted(entity);
    }

    /** The time at which predicted entities are drawn in this frame, as a tick and a fraction of the next. */
    public double shownTick() {
        hooks.guard.check("View.shownTick");
        // They are drawn on their way from the last tick but one to the last.
        return (double) renderState.cadence.originTick() + renderState.timelines.shownPredictedTime - 1;
    }

    private static long drawable(long entity) {
        if (entity == Simulation.NO_ENTITY) {
            throw new IllegalArgumentException(
                    "NO_ENTITY cannot be drawn: a client has no avatar until it is given one");
        }
        return entity;
    }

    private int drawn(int lane, int row) {
        long entity = engine.table().id(row);
        boolean isShownAsReceived = !(hooks.drawsPrediction && hooks.drawsInterpolation)
                && !(renderState.isPredicted(entity) ? hooks.drawsPrediction : hooks.drawsInterpolation);
        return isShownAsReceived
                ? renderState.newestReceived(entity, lane, engine.table().get(lane, row))
                : renderState.value(row, lane, hooks.drawsSmoothing);
    }
}
