package dev.sidestep.bench.pass;

/**
 * Moves every entity by its velocity, and then takes 3/32 off that velocity and adds a steady push, so that nothing comes
 * to rest. Each implementation keeps the same four ints an entity in its own way.
 */
interface Pass {
    int PUSH = 6000;

    void run();

    /** The sum over all entities of {@link #weigh}, by which the implementations are compared. */
    long checksum();

    static int slowed(int velocity) {
        return velocity - ((velocity * 3) >> 5) + PUSH;
    }

    static int startVelocityX(int entity) {
        return entity * 17 - 500_000;
    }

    static int startVelocityY(int entity) {
        return 300_000 - entity * 5;
    }

    static long weigh(int x, int y, int velocityX, int velocityY) {
        return x + 3L * y + 5L * velocityX + 7L * velocityY;
    }
}
