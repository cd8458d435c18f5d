package dev.sidestep.bench.pass;

/**
 * Moves every entity by its velocity, gives it a steady push, and then applies the friction of the Doom rules: a body on
 * the ground keeps 29/32 of its speed, or stops if it only creeps and has no input. Each implementation keeps the same
 * eight ints an entity in its own way. All are on the ground and running, so no peer ever mispredicts a branch.
 */
interface Pass {
    int PUSH = 6000;
    int RUNNING = 50;

    void run();

    /** The sum over all entities of {@link #weigh}, by which the implementations are compared. */
    long checksum();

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
