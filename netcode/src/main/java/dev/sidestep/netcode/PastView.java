package dev.sidestep.netcode;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.guard.ThreadGuard;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.server.LagCompensator;
import dev.sidestep.netcode.internal.view.ShownFields;

/**
 * The world as one client saw it when it sent the input that its entity now holds: for judging a shot where the player aimed
 * it. The simulation itself is not touched. The object is reused by the next {@link Cell#asSeenBy}, and
 * follows its {@link Server}'s rule for threads.
 */
public final class PastView {
    private final Simulation simulation;
    private final LagCompensator compensator;
    private final ThreadGuard guard;
    private final ShownFields fields;

    PastView(Simulation simulation, LagCompensator compensator, ThreadGuard guard) {
        this.guard = guard;
        this.simulation = simulation;
        this.compensator = compensator;
        fields = new ShownFields(Internals.of(simulation), (lane, row) -> compensator.get(row, lane));
    }

    /** Whether the entity exists, and already did then, with no teleport since. If not, a shot should pass it by. */
    public boolean sees(long entity) {
        guard.check("PastView.sees");
        int row = Internals.of(simulation).table().row(entity);
        return row != Table.NO_ROW && compensator.wasThere(row);
    }

    /**
     * The raw value of a field as the client drew it. The past never reaches back across a teleport or a spawn. What the
     * client owns, and a field that is not sent to everyone, has its present value. So has any other entity that the
     * client predicts, except that its {@linkplain dev.sidestep.ecs.Game.Builder#placedBy position} is where the client
     * says it drew it. That claim is limited to the distance that the entity's recent top speed covers in {@link Cell.Builder#maxRewind}.
     *
     * @throws IllegalArgumentException if the entity does not exist, or lacks the field
     */
    public int get(long entity, Field field) {
        guard.check("PastView.get");
        return fields.raw(entity, Internals.of(field));
    }

    /** As {@link #get(long, Field)}, for a float. */
    public float get(long entity, FloatField field) {
        guard.check("PastView.get");
        return fields.get(entity, field);
    }

    /** As {@link #get(long, Field)}, for an enum or a text. */
    public <T> T get(long entity, ValueField<T> field) {
        guard.check("PastView.get");
        return fields.get(entity, field);
    }

    /** As {@link #get(long, Field)}, for a rotation. It fills an array with x, y, z and w, and returns it. */
    public float[] get(long entity, RotationField field, float[] into) {
        guard.check("PastView.get");
        return fields.get(entity, field, into);
    }
}
