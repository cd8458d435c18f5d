package dev.sidestep.movement.internal.collision;

/** Told of each trigger line that a body's centre passes over. */
@FunctionalInterface
public interface CrossingListener {
    void crossed(int line, boolean fromBack);
}
