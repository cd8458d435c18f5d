package dev.sidestep.netcode.internal.client.render;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.schema.LaneReader;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RowSet;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.client.decode.Replica;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A shadow copy of each remote entity's row, as its samples set it. A row that has such a copy is <em>played</em>.
 * The table holds the same, but for what an {@link Overlay}
 * covers. So any other difference is a system's write, however it was made, and there is always a value to go back to.
 */
public final class PlayedRows implements LaneReader {
    private final Schema schema;
    private final Table table;
    private final Entities entities;
    private final int[][] columns;
    private final RowSet written = new RowSet();

    /** 0 for a row that is not played. */
    private long[] masks = new long[0];

    private @Nullable Overlay[] overlays = new Overlay[0];

    public PlayedRows(Engine engine) {
        schema = engine.schema();
        table = engine.table();
        entities = engine.entities();
        columns = new int[schema.laneCount()][0];
    }

    public boolean has(int row) {
        return row < masks.length && masks[row] != 0;
    }

    /** For a row that is not played, this and {@link #get} give what the table holds. */
    public long mask(int row) {
        return has(row) ? masks[row] : table.mask(row);
    }

    @Override
    public int get(int lane, int row) {
        return has(row) ? columns[lane][row] : table.column(lane)[row];
    }

    public @Nullable Overlay overlay(int row) {
        return row < overlays.length ? overlays[row] : null;
    }

    public void setOverlay(int row, @Nullable Overlay overlay) {
        overlays[row] = overlay;
    }

    /** Plays a row from what the table now holds. */
    public void adopt(int row) {
        if (row >= masks.length) {
            masks = Arrays.copyOf(masks, table.capacity());
            overlays = Arrays.copyOf(overlays, masks.length);
            Arrays.setAll(columns, lane -> Arrays.copyOf(columns[lane], masks.length));
        }
        Overlay overlay = overlays[row];
        long covered = overlay == null ? 0 : overlay.components;
        masks[row] = (table.mask(row) & ~covered) | (masks[row] & covered);
        for (int lane = 0; lane < columns.length; lane++) {
            if (overlay == null || !overlay.lanes[lane]) {
                columns[lane][row] = table.column(lane)[row];
            }
        }
    }

    public void forget(int row) {
        if (has(row)) {
            masks[row] = 0;
            overlays[row] = null;
        }
    }

    /** Returns whether that changed the table, which the caller then has to mark. */
    public boolean set(int lane, int row, int value) {
        columns[lane][row] = value;
        Overlay overlay = overlays[row];
        int[] column = table.column(lane);
        boolean changes = column[row] != value && (overlay == null || !overlay.lanes[lane]);
        if (changes) {
            column[row] = value;
        }
        return changes;
    }

    /**
     * Gives a row the components and values of a sample.
     *
     * @param resetsUnsent whether the other lanes go back to their initial values, as they must when the audience changes
     */
    public void take(int row, Replica replica, int place, boolean resetsUnsent) {
        if (!has(row)) {
            adopt(row);
        }
        SampleLayout layout = replica.layout(place);
        long reset = resetsUnsent ? -1 : masks[row] ^ layout.mask;
        setMask(row, layout.mask);
        for (int lane = 0; reset != 0 && lane < columns.length; lane++) {
            if (schema.hasLane(reset, lane) && !schema.followsParent(layout.mask, lane)) {
                set(lane, row, schema.field(lane).initial());
            }
        }
        for (int i = 0; i < layout.stateWidth; i++) {
            set(layout.lanes[i], row, layout.field(i).clamp(replica.value(place, i)));
        }
        entities.markOverwritten(row);
    }

    private void setMask(int row, long mask) {
        Overlay overlay = overlays[row];
        long covered = overlay == null ? 0 : overlay.components;
        masks[row] = mask;
        entities.setComponents(row, (mask & ~covered) | (table.mask(row) & covered));
    }

    /** Undoes what has been written to a row, but for what its overlay covers. */
    public void restore(int row) {
        setMask(row, masks[row]);
        for (int lane = 0; lane < columns.length; lane++) {
            set(lane, row, columns[lane][row]);
        }
        entities.markOverwritten(row);
    }

    public boolean differs(int row) {
        long differences = masks[row] ^ table.mask(row);
        for (int lane = 0, limit = schema.laneLimit(masks[row]); lane < limit; lane++) {
            differences |= columns[lane][row] ^ table.column(lane)[row];
        }
        return differences != 0;
    }

    /** The played rows that differ from the table. The set is reused. */
    public RowSet findWritten() {
        written.clear();
        int limit = Math.min(table.rowLimit(), masks.length);
        for (int row = 0; row < limit; row++) {
            if (masks[row] != table.mask(row) && masks[row] != 0) {
                written.add(row);
            }
        }
        for (int lane = 0; lane < columns.length; lane++) {
            findWritten(columns[lane], table.column(lane), limit);
        }
        return written;
    }

    private void findWritten(int[] played, int[] actual, int limit) {
        int skipped;
        for (int row = 0; (skipped = Arrays.mismatch(played, row, limit, actual, row, limit)) >= 0; row++) {
            row += skipped;
            if (masks[row] != 0) {
                written.add(row);
            } else {
                // So that the next search does not stop here again.
                played[row] = actual[row];
            }
        }
    }
}
