package dev.sidestep.ecs;

import com.artemis.PooledComponent;

/**
 * A component whose state is simulated. A subclass is public, and declares its state as static {@link Field} and {@link
 * LongField} constants:
 *
 * <pre>{@code
 * public final class Jetpack extends SimComponent {
 *     static final Field THRUST = Field.button("thrust");
 *     static final Field FUEL = Field.integer("fuel", 0, 120).startingAt(120).sentToSimulators();
 * }
 * }</pre>
 *
 * <p>Artemis tracks which entities have the component, so it works in any aspect. The values live in columns, so a
 * subclass has no instance fields. Rollback, hashing, the wire format, interpolation and recording all follow from the
 * declaration. Peers know a component by its simple class name.
 */
public abstract class SimComponent extends PooledComponent {
    /** Artemis makes the instances, through the subclass's public constructor. */
    protected SimComponent() {}

    /** Does nothing, since an instance holds no values. */
    @Override
    protected final void reset() {}
}
