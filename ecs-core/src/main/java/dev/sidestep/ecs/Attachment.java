package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.schema.AttachmentLanes;

/**
 * Ties an entity to a parent, such as a flag to its carrier. A game that wants this registers the component, and calls
 * {@code attachTo} and {@code detach} on a system's {@link Hierarchy} or a {@link Simulation}. It is state like any other, so
 * it is predicted, rolled back and recorded.
 *
 * <p>Each system finds the child at its parent's {@linkplain Game.Builder#placedBy place} plus the offset, which is along
 * the world's axes and does not turn with the parent. The child sends no position of its own. Clients see it exactly when
 * they see its parent, and on the same timeline. If the parent is despawned, the child is detached where it last was.
 */
public final class Attachment extends SimComponent {
    /** How far the child is from its parent along x. A system may change the offset at any time. */
    public static final Field OFFSET_X = new Field(AttachmentLanes.OFFSET_X);

    /** The same along y. */
    public static final Field OFFSET_Y = new Field(AttachmentLanes.OFFSET_Y);

    /** The same along z, in a game that is placed by three fields. */
    public static final Field OFFSET_Z = new Field(AttachmentLanes.OFFSET_Z);

    /**
     * A flag that makes the parent a vehicle. In each tick it then takes the child's inputs, and whoever controls the
     * child owns it too. Between ticks its keys are let go, so none stays held when the driver leaves. Set it after
     * {@code attachTo}, which clears it for a new parent. A client drives off without waiting for the server only if it already
     * predicts the vehicle, for example by proximity.
     */
    public static final Field DRIVES = new Field(AttachmentLanes.DRIVES);

    static final LongField PARENT = new LongField(AttachmentLanes.PARENT);

    /** Artemis makes the instances. */
    public Attachment() {}
}
