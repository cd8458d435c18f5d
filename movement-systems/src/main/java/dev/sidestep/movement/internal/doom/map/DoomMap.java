package dev.sidestep.movement.internal.doom.map;

import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.internal.spatial.Prefetchable;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Sector;
import org.jspecify.annotations.Nullable;

/** A level indexed for the Doom rules, with its file's own blockmap and nodes where it has them. Immutable. */
public final class DoomMap implements Prefetchable {
    public final Blockmap blockmap;
    public final LineGrid lines;
    public final ThingGrid things;
    public final Sector[] sectors;
    private final SectorFinder sectorFinder;
    private final @Nullable LevelGrid sectorGrid;

    /** @param grid finds sectors in a level without nodes */
    public DoomMap(Level level, LevelGrid grid, boolean phantomLineZero) {
        StoredIndexes stored = LevelParts.attachment(level, StoredIndexes.class).orElse(StoredIndexes.NONE);
        Blockmap storedBlockmap = stored.blockmap();
        NodeTree nodes = stored.nodes();
        blockmap = storedBlockmap != null ? storedBlockmap : BlockmapBuilder.make(level.lines());
        lines = new LineGrid(level, blockmap, phantomLineZero);
        things = new ThingGrid(level.things(), blockmap);
        sectors = level.sectors().toArray(new Sector[0]);
        sectorFinder = nodes != null ? SectorFinder.of(nodes, blockmap) : grid::sectorAt;
        sectorGrid = nodes != null ? null : grid;
    }

    /** The number of the sector at a point, or {@link Sector#NONE} outside a level that has no nodes. */
    public int sectorAt(int x, int y) {
        return sectorFinder.sectorAt(x, y);
    }

    @Override
    public int prefetch(int[] x, int[] y, int count, int reach, CandidateList scratch) {
        int sum = lines.prefetch(x, y, count, reach, scratch);
        return sectorGrid == null ? sum : sum + sectorGrid.prefetchSectors(x, y, count);
    }
}
