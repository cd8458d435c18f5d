package dev.sidestep.ecs.internal;

/**
 * A public class that fronts an internal object. It has no member that a game could see: Sidestep's other modules reach
 * the object through {@link Internals#of}.
 */
public abstract class Facade<T> {
    final T behind;

    protected Facade(T behind) {
        this.behind = behind;
    }
}
