package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.storage.PlaceGrid;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.RowSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the grids of a simulation's {@code Nearby} queries up to date. Changes from outside a tick are reported to it. Systems
 * write to columns unseen, so their changes are found by comparison: over all rows in a new tick, but in a replay only over the
 * rows that it simulates or has found, so that a rollback costs the same in a world of any size.
 */
public final class PlaceGrids {
    private final List<PlaceGrid> grids = new ArrayList<>();
    private final RowSet watched = new RowSet();
    private boolean isReplaying;

    PlaceGrids() {}

    public void add(PlaceGrid grid) {
        grids.add(grid);
    }

    /** Has the rest of a replay look for writes to a row. Outside one it does nothing. */
    public void watch(int row) {
        if (isReplaying) {
            watched.add(row);
        }
    }

    void setReplaying(boolean replaying) {
        isReplaying = replaying && !grids.isEmpty();
        watched.clear();
    }

    void changed(RowSet rows) {
        for (int i = 0; i < grids.size(); i++) {
            grids.get(i).refresh(rows);
        }
        for (int i = 0; isReplaying && i < rows.size(); i++) {
            watched.add(rows.get(i));
        }
    }

    /** Finds what systems have written. */
    void catchUp(PlaceGrid grid, @Nullable RowList scope) {
        if (!isReplaying || scope == null) {
            grid.refreshMoved();
            return;
        }
        for (int i = 0; i < scope.size(); i++) {
            watched.add(scope.get(i));
        }
        grid.refresh(watched);
    }

    /** After a client's tick, since a replay may come next, which would not find this one's writes. */
    void catchUpAll(RowList scope) {
        for (int i = 0; i < grids.size(); i++) {
            catchUp(grids.get(i), scope);
        }
    }
}
