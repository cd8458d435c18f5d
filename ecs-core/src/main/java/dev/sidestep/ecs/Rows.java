package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.storage.RowList;
import java.util.Objects;

/**
 * Some rows of a simulation, in the order of their entity ids. A row is an index into the columns. It is not
 * an entity id and differs between peers, so never store one in a field or let a result depend on its number. The
 * engine reuses the object, so read it only in the system's turn.
 *
 * <p>A pass whose rows do not affect each other can sweep them in runs, which the JIT vectorises:
 *
 * <pre>{@code
 * for (int run = 0; run < rows.runCount(); run++) {
 *     for (int row = rows.runStart(run), end = rows.runEnd(run); row < end; row++) {
 *         x[row] += vx[row];
 *     }
 * }
 * }</pre>
 */
public final class Rows {
    private RowList list;

    Rows(RowList list) {
        this.list = list;
    }

    void point(RowList list) {
        this.list = list;
    }

    /** How many entities are listed. */
    public int size() {
        return list.size();
    }

    /** The row at {@code index}, from 0 up to {@link #size}; any other throws {@link IndexOutOfBoundsException}. */
    public int get(int index) {
        return list.get(Objects.checkIndex(index, list.size()));
    }

    /** How many runs of consecutive rows there are. */
    public int runCount() {
        return list.runCount();
    }

    /** The first row of a run. */
    public int runStart(int run) {
        return list.runStart(run);
    }

    /** One past the last row of a run. */
    public int runEnd(int run) {
        return list.runEnd(run);
    }
}
