package dev.sidestep.movement.internal.space;

/** Where a body would stop if it moved straight down, and where its head would if it moved straight up. */
public final class Gap {
    public int floor;
    public int ceiling;
}
