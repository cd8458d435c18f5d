package dev.sidestep.demo.run;

import dev.sidestep.netcode.Cell;

/** A run cannot start or go on, through no fault of the program. The message is one line for the user. */
public final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Names the cause. */
    public RunFailure(String message) {
        super(message);
    }

    /** Names the cause, and keeps the exception behind it. */
    public RunFailure(String message, Throwable cause) {
        super(message, cause);
    }

    /** A cell closes by itself only when its code has thrown, which the server has logged. */
    static void checkOpen(Cell cell) {
        if (!cell.isOpen()) {
            throw new RunFailure(
                    "the game's code failed at tick " + cell.simulation().tick());
        }
    }
}
