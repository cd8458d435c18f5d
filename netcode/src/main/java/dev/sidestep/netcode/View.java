package dev.sidestep.netcode;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.netcode.internal.client.ClientHooks;
import dev.sidestep.netcode.internal.client.render.RenderState;

/**
 * What a renderer draws of one cell, as of the client's last poll. Nothing here allocates. It follows its {@link Client}'s
 * rule for threads.
 */
public final class View {
    private final Simulation simulation;
    private final Engine engine;
    private final RenderState renderState;
    private final ClientHooks hooks;

    View(Simulation simulation, RenderState renderState, ClientHooks hooks) {
        this.simulation = simulation;
        this.renderState = renderState;
        this.hooks = hooks;
        engine = Internals.of(simulation);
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
        return value(entity, field);
    }

    /** Whether a flag is set or a button held in this frame. Its errors are those of {@link #getDouble}. */
    public boolean is(long entity, Field flag) {
        hooks.guard.check("View.is");
        return value(entity, flag) != 0;
    }

    /** Whether the client predicts the entity, so that it is drawn in the present. False for one that does not exist. */
    public boolean isPredicted(long entity) {
        hooks.guard.check("View.isPredicted");
        return renderState.isPredicted(entity);
    }

    private double value(long entity, Field field) {
        if (entity == Simulation.NO_ENTITY) {
            throw new IllegalArgumentException(
                    "NO_ENTITY cannot be drawn: a client has no avatar until it is given one");
        }
        int current = simulation.get(entity, field);
        FieldSpec spec = Internals.of(field);
        int lane = engine.schema().lane(spec);
        boolean isShownAsReceived = !(hooks.drawsPrediction && hooks.drawsInterpolation)
                && !(renderState.isPredicted(entity) ? hooks.drawsPrediction : hooks.drawsInterpolation);
        return spec.toDisplay(
                isShownAsReceived
                        ? renderState.newestReceived(entity, lane, current)
                        : renderState.value(engine.table().row(entity), lane, hooks.drawsSmoothing));
    }
}
