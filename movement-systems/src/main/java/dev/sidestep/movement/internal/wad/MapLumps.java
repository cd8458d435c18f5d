package dev.sidestep.movement.internal.wad;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.internal.doom.map.Blockmap;
import dev.sidestep.movement.internal.doom.map.NodeTree;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes and checks the lumps of one map in Doom's format. */
final class MapLumps {
    private static final int MAX_RECORDS = 1 << 16;
    private static final int NO_INDEX = 0xFFFF;
    private static final int IMPASSABLE = 0x1;
    private static final int TWO_SIDED = 0x4;
    private static final int STAND_IN_SECTOR = 0;
    private static final int SUBSECTOR_BIT = 0x8000;
    private static final int BLOCKMAP_HEADER_WORDS = 4;
    private static final Set<String> EXTENDED_NODES =
            Set.of("XNOD", "ZNOD", "XGLN", "ZGLN", "XGL2", "ZGL2", "XGL3", "ZGL3", "xNd4");

    private final String source;
    private final Map<String, ByteBuffer> lumps;
    private final Lump things;
    private final Lump linedefs;
    private final Lump sidedefs;
    private final Lump vertexes;
    private final Lump sectors;

    MapLumps(String source, Map<String, ByteBuffer> lumps) throws WadException {
        this.source = source;
        this.lumps = lumps;
        refuseOtherFormats();
        things = table("THINGS", 10);
        linedefs = required("LINEDEFS", 14);
        sidedefs = required("SIDEDEFS", 30);
        vertexes = required("VERTEXES", 4);
        sectors = required("SECTORS", 26);
    }

    /** The file and the map, for error messages. */
    String source() {
        return source;
    }

    List<MapThing> things() {
        return IntStream.range(0, things.records())
                .mapToObj(i -> new MapThing(
                        fixed(things, i, 0),
                        fixed(things, i, 1),
                        things.signed(i, 2),
                        things.signed(i, 3),
                        things.signed(i, 4)))
                .toList();
    }

    List<Sector> sectors() {
        return IntStream.range(0, sectors.records())
                .mapToObj(i -> LevelParts.sector(fixed(sectors, i, 0), fixed(sectors, i, 1)))
                .toList();
    }

    int sectorTag(int sector) {
        return sectors.unsigned(sector, 12);
    }

    List<Line> lines() throws WadException {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < linedefs.records(); i++) {
            lines.add(line(i));
        }
        return lines;
    }

    /**
     * Editors leave lines without a front side behind. Each keeps its number, which the blockmap refers to. With only a
     * back it is a wall that was drawn the wrong way round. With no side it stops bodies but bounds no sector.
     */
    private Line line(int number) throws WadException {
        int flags = linedefs.unsigned(number, 2);
        int front = sectorBeside(number, 0);
        int back = sectorBeside(number, 1);
        if (front != Sector.NONE) {
            return line(number, 0, front, back, flags);
        }
        return back != Sector.NONE
                ? line(number, 1, back, Sector.NONE, IMPASSABLE)
                : line(number, 0, STAND_IN_SECTOR, STAND_IN_SECTOR, IMPASSABLE);
    }

    private Line line(int number, int startWord, int front, int back, int flags) throws WadException {
        int start = linedefs.reference(number, startWord, vertexes);
        int end = linedefs.reference(number, 1 - startWord, vertexes);
        return LevelParts.line(
                fixed(vertexes, start, 0),
                fixed(vertexes, start, 1),
                fixed(vertexes, end, 0),
                fixed(vertexes, end, 1),
                front,
                back,
                (flags & IMPASSABLE) != 0,
                (flags & TWO_SIDED) != 0,
                linedefs.unsigned(number, 3));
    }

    boolean hasBothSides(int line) {
        return hasSide(line, 0) && hasSide(line, 1);
    }

    int lineTag(int line) {
        return linedefs.unsigned(line, 4);
    }

    /** Null if the map was saved without nodes, or with extended ones. A map of a single subsector needs none. */
    @Nullable
    NodeTree nodes() throws WadException {
        if (hasExtendedNodes()) {
            return null;
        }
        Lump nodes = table("NODES", 28);
        Lump subsectors = table("SSECTORS", 4);
        Lump segs = table("SEGS", 12);
        if (nodes.records() == 0 && (subsectors.records() != 1 || segs.records() == 0)) {
            return null;
        }
        int[] sectorOfSubsector = new int[subsectors.records()];
        for (int i = 0; i < sectorOfSubsector.length; i++) {
            int first = subsectors.reference(i, 1, segs);
            int last = subsectors.checked(i, first + subsectors.unsigned(i, 0) - 1, segs);
            sectorOfSubsector[i] = sectorOfSegs(segs, first, last);
        }
        int[] tree = new int[nodes.records() * NodeTree.NODE_INTS];
        int filled = 0;
        for (int i = 0; i < nodes.records(); i++) {
            for (int word = 0; word < 4; word++) {
                tree[filled++] = fixed(nodes, i, word);
            }
            for (int word = 12; word < 14; word++) {
                int child = nodes.unsigned(i, word);
                tree[filled++] = child < SUBSECTOR_BIT
                        ? child
                        : ~sectorOfSubsector[nodes.checked(i, child - SUBSECTOR_BIT, subsectors)];
            }
        }
        try {
            return new NodeTree(tree, tree.length > 0 ? nodes.records() - 1 : ~sectorOfSubsector[0], sectors.records());
        } catch (IllegalArgumentException e) {
            throw nodes.fault(String.valueOf(e.getMessage()));
        }
    }

    boolean hasExtendedNodes() {
        return Stream.of("NODES", "SSECTORS").anyMatch(name -> EXTENDED_NODES.contains(Lump.text(bytes(name), 0, 4)));
    }

    /** The first seg decides, unless it lies on a line that has lost its front. */
    private int sectorOfSegs(Lump segs, int first, int last) throws WadException {
        int seg = first;
        do {
            int line = segs.reference(seg, 3, linedefs);
            int side = segs.unsigned(seg, 4);
            if (side <= 1 && hasSide(line, side)) {
                return sectorBeside(line, side);
            }
            if (hasSide(line, 0)) {
                throw segs.fault("entry " + seg + " lies on side " + side + " of a line that has no such side");
            }
            seg++;
        } while (seg <= last);
        return STAND_IN_SECTOR;
    }

    /** Null if the map was saved without a blockmap, or with one so large that its 16-bit offsets have wrapped. */
    @Nullable
    Blockmap blockmap() throws WadException {
        Lump lump = new Lump(source, "BLOCKMAP", bytes("BLOCKMAP"), Short.BYTES);
        int words = lump.records();
        if (words == 0 || words > Blockmap.MAX_STORED_WORDS || hasListBeyondReach(lump)) {
            return null;
        }
        if (words < BLOCKMAP_HEADER_WORDS) {
            throw lump.fault("is truncated: it ends inside its header");
        }
        int columns = lump.signed(2, 0);
        int rows = lump.signed(3, 0);
        try {
            int firstList = BLOCKMAP_HEADER_WORDS + Blockmap.cellCount(columns, rows);
            if (firstList >= words) {
                throw lump.fault("is truncated: " + words + " words cannot hold " + columns + " by " + rows + " cells");
            }
            int[] starts = new int[columns * rows];
            Arrays.setAll(starts, cell -> lump.unsigned(BLOCKMAP_HEADER_WORDS + cell, 0) - firstList);
            int[] lists = IntStream.range(firstList, words)
                    .map(i -> lump.unsigned(i, 0) == NO_INDEX ? Blockmap.END : lump.unsigned(i, 0))
                    .toArray();
            return new Blockmap(fixed(lump, 0, 0), fixed(lump, 1, 0), columns, rows, starts, lists, linedefs.records());
        } catch (IllegalArgumentException e) {
            throw lump.fault(String.valueOf(e.getMessage()));
        }
    }

    private static boolean hasListBeyondReach(Lump blockmap) {
        return IntStream.range(MAX_RECORDS, blockmap.records()).anyMatch(i -> blockmap.unsigned(i - 1, 0) == NO_INDEX);
    }

    private boolean hasSide(int line, int side) {
        return linedefs.unsigned(line, 5 + side) != NO_INDEX;
    }

    private int sectorBeside(int line, int side) throws WadException {
        if (!hasSide(line, side)) {
            return Sector.NONE;
        }
        return sidedefs.reference(linedefs.reference(line, 5 + side, sidedefs), 14, sectors);
    }

    private void refuseOtherFormats() throws WadException {
        if (lumps.containsKey("TEXTMAP") || lumps.containsKey("BEHAVIOR")) {
            String format = lumps.containsKey("TEXTMAP") ? "UDMF" : "Hexen";
            throw new WadException(source, "the " + format + " map format is not supported; save it in Doom format");
        }
    }

    private Lump required(String name, int recordBytes) throws WadException {
        Lump lump = table(name, recordBytes);
        if (lump.records() == 0) {
            throw lump.fault("is missing or empty");
        }
        return lump;
    }

    private Lump table(String name, int recordBytes) throws WadException {
        Lump lump = new Lump(source, name, bytes(name), recordBytes);
        if (lump.records() > MAX_RECORDS) {
            throw lump.fault("has " + lump.records() + " entries; the limit is " + MAX_RECORDS);
        }
        return lump;
    }

    private ByteBuffer bytes(String name) {
        return lumps.getOrDefault(name, ByteBuffer.allocate(0));
    }

    private static int fixed(Lump lump, int record, int word) {
        return lump.signed(record, word) * Fixed.ONE;
    }
}
