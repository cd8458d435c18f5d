package dev.sidestep.netcode;

/** Watches a cell's ticks without changing them. */
interface TickObserver {
    /** Everything from outside the systems has been applied, and they are about to run. */
    default void beforeSystems() {}

    /** The state is the tick's last word, as clients are told it. */
    default void afterTick() {}
}
