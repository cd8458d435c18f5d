package dev.sidestep.ecs;

import com.artemis.PooledComponent;

/**
 * A component whose state is simulated. A subclass is public, and declares its state as static constants of {@link Field},
 * {@link LongField}, {@link FloatField}, {@link ValueField} or {@link RotationField}:
 *
 * <pre>{@code
 * public final class Jetpack extends SimComponent {
 *     static final Field THRUST = Field.button("thrust");
 *     static final Field FUEL = Field.integer("fuel", 0, 120).startingAt(120).sentToSimulators();
 * }
 * }</pre>
 *
 * <p>Fields may also be inherited, or held in a static array, collection, map, holder object or nested class. Such a field
 * is only a reference, and not part of this component, if it is a constant of another or a field of an event, if another
 * component holds it too, or if a constant of this class has its name.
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
