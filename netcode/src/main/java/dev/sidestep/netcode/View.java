package dev.sidestep.netcode;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.client.Picture;

/**
 * What a renderer draws, as of the client's last poll. Values are in units for a fixed-point field, in radians from -π
 * to π for an angle, and plain numbers otherwise. Nothing here allocates. Use it on the polling thread only.
 */
public final class View {
    private final Simulation simulation;
    private final Engine engine;
    private final Picture picture;
    private final Switches switches;

    /** They outlive the cell. */
    static final class Switches {
        boolean prediction = true;
        boolean smoothing = true;
        boolean interpolation = true;
    }

    View(Simulation simulation, Picture picture, Switches switches) {
        this.simulation = simulation;
        this.picture = picture;
        this.switches = switches;
        engine = Internals.of(simulation);
    }

    /**
     * The value of any field for this frame: blended between ticks or snapshots if the field is blended, with corrections
     * eased in. A field that this client is not sent has its initial value.
     *
     * @throws IllegalArgumentException if the entity does not exist here, or lacks the field
     */
    public double getDouble(long entity, Field field) {
        boolean isShownAsReceived = !(switches.prediction && switches.interpolation)
                && !(picture.isPredicted(entity) ? switches.prediction : switches.interpolation);
        if (isShownAsReceived) {
            return newest(entity, field);
        }
        int lane = engine.schema().lane(Internals.of(field));
        return Internals.of(field).toDisplay(picture.value(rowWith(entity, field), lane, switches.smoothing));
    }

    /** The last value that the server has sent, neither predicted nor blended: for a debugging ghost. */
    public double newest(long entity, Field field) {
        int lane = engine.schema().lane(Internals.of(field));
        return Internals.of(field).toDisplay(picture.newest(rowWith(entity, field), lane));
    }

    /** Whether the client predicts the entity, so that it is drawn in the present and not slightly in the past. */
    public boolean isPredicted(long entity) {
        return picture.isPredicted(entity);
    }

    /** For showing what prediction is worth: when off, predicted entities are drawn as last received. */
    public void setPrediction(boolean on) {
        switches.prediction = on;
    }

    /** For showing what smoothing is worth: when off, corrections are drawn at once. */
    public void setSmoothing(boolean on) {
        switches.smoothing = on;
    }

    /** For showing what interpolation is worth: when off, other entities are drawn as last received. */
    public void setInterpolation(boolean on) {
        switches.interpolation = on;
    }

    private int rowWith(long entity, Field field) {
        // Reading it gives the errors that the simulation would.
        int unused = simulation.get(entity, field);
        return engine.table().row(entity);
    }
}
