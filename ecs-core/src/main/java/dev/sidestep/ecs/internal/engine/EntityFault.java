package dev.sidestep.ecs.internal.engine;

import org.jspecify.annotations.Nullable;

/** A mistake in what was done to one entity, which a {@link SystemFailure} can then name. */
public final class EntityFault extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    final long entity;

    public EntityFault(long entity, @Nullable String message) {
        super(message);
        this.entity = entity;
    }
}
