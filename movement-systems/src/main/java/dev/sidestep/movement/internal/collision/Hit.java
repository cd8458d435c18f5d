package dev.sidestep.movement.internal.collision;

/** The answer to a query. A scratch value; the fraction and the normal are in {@code Direction}'s precision. */
public final class Hit {
    /** How much of the way was free. */
    public int fraction;

    public int normalX;
    public int normalY;
    public int normalZ;

    /** The body that was hit, or none for the level. */
    public long entity;

    /** After a sweep: the height that feet must reach to pass over the obstacle. */
    public int ledge;

    /** After an overlap query: how far to move along the normal to be clear. */
    public int depth;

    public void set(int fraction, int normalX, int normalY, int normalZ, long entity) {
        this.fraction = fraction;
        this.normalX = normalX;
        this.normalY = normalY;
        this.normalZ = normalZ;
        this.entity = entity;
    }
}
