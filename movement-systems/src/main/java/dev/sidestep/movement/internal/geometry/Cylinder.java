package dev.sidestep.movement.internal.geometry;

/** An upright body, standing at a fixed-point place. A scratch value that its owner fills and reuses. */
public final class Cylinder {
    public long entity;
    public int x;
    public int y;
    public int z;
    public int radius;
    public int height;

    /** Whether other bodies stop it. */
    public boolean collidesWithBodies;

    public void set(long entity, int x, int y, int z, int radius, int height) {
        this.entity = entity;
        this.x = x;
        this.y = y;
        this.z = z;
        this.radius = radius;
        this.height = height;
    }

    public long top() {
        return (long) z + height;
    }
}
