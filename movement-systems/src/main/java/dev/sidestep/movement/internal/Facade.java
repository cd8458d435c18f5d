package dev.sidestep.movement.internal;

/**
 * A public class that carries an internal object. It has no member that a game could see: the module's other packages
 * reach the object through {@link Internals#of}.
 */
public abstract class Facade<T> {
    final T internal;

    protected Facade(T internal) {
        this.internal = internal;
    }
}
