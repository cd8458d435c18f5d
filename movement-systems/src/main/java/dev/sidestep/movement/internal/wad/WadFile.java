package dev.sidestep.movement.internal.wad;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The directory of an IWAD or PWAD file, from which maps are loaded. Immutable. */
public final class WadFile {
    /** The largest file that is read. */
    public static final int MAX_BYTES = 256 << 20;

    private static final int MAX_LUMPS = 1 << 20;
    private static final int HEADER_BYTES = 12;
    private static final int ENTRY_BYTES = 16;
    private static final int NAME_BYTES = 8;
    private static final int MAX_NAMES_LISTED = 100;
    private static final Set<String> FIRST_MAP_LUMPS = Set.of("THINGS", "TEXTMAP");
    private static final Set<String> OTHER_MAP_LUMPS = Set.of(
            "LINEDEFS",
            "SIDEDEFS",
            "VERTEXES",
            "SEGS",
            "SSECTORS",
            "NODES",
            "SECTORS",
            "REJECT",
            "BLOCKMAP",
            "BEHAVIOR");

    private final String source;
    private final ByteBuffer bytes;
    private final int lumpCount;
    private final int directory;
    private final Map<String, Integer> markers = new LinkedHashMap<>();

    private WadFile(String source, byte[] content) throws WadException {
        this.source = source;
        bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        String magic = Lump.text(bytes, 0, 4);
        if (!magic.equals("IWAD") && !magic.equals("PWAD")) {
            throw new WadException(source, "not a WAD: it does not start with IWAD or PWAD");
        }
        if (content.length < HEADER_BYTES) {
            throw new WadException(source, "truncated: the file ends inside the WAD header");
        }
        lumpCount = bytes.getInt(4);
        directory = bytes.getInt(8);
        if (!inFile(directory, (long) lumpCount * ENTRY_BYTES)) {
            throw new WadException(
                    source,
                    "truncated or damaged: a directory of " + lumpCount + " lumps at offset " + directory
                            + " does not fit in " + content.length + " bytes");
        }
        if (lumpCount > MAX_LUMPS) {
            throw new WadException(source, "has " + lumpCount + " lumps; the limit is " + MAX_LUMPS);
        }
        for (int lump = 0; lump + 1 < lumpCount; lump++) {
            if (FIRST_MAP_LUMPS.contains(name(lump + 1))) {
                markers.put(name(lump), lump);
            }
        }
        if (markers.isEmpty()) {
            throw new WadException(source, "holds no maps");
        }
    }

    /**
     * Reads a file and its directory. Each map is checked when it is asked for.
     *
     * @throws WadException if the file cannot be read, is over {@link #MAX_BYTES}, is not a WAD or holds no map
     */
    public static WadFile read(Path file) throws WadException {
        return new WadFile(file.toString(), SmallFiles.read(file, MAX_BYTES));
    }

    /**
     * As {@link #read}, from a copy of bytes in memory.
     *
     * @param source what error messages call these bytes
     */
    public static WadFile of(String source, byte[] content) throws WadException {
        return new WadFile(source, content.clone());
    }

    /** The names of the maps in upper case, in the order of the file. There is at least one. */
    public List<String> mapNames() {
        return List.copyOf(markers.keySet());
    }

    /**
     * Loads a map. Of several with one name the last counts, as in Doom.
     *
     * @param name such as {@code MAP01} or {@code e1m1}, in any letter case
     * @throws WadException if there is no such map, it is damaged, or it is in Hexen or UDMF format
     */
    public WadMap map(String name) throws WadException {
        String upperCase = name.toUpperCase(Locale.ROOT);
        Integer marker = markers.get(upperCase);
        if (marker == null) {
            List<String> listed = mapNames().subList(0, Math.min(markers.size(), MAX_NAMES_LISTED));
            String rest = listed.size() < markers.size() ? " and " + (markers.size() - listed.size()) + " more" : "";
            throw new WadException(source, "has no map " + name + "; its maps are " + String.join(", ", listed) + rest);
        }
        String mapSource = source + ": " + upperCase;
        Map<String, ByteBuffer> lumps = new HashMap<>();
        int lump = marker + 1;
        do {
            lumps.put(name(lump), content(mapSource, lump));
            lump++;
        } while (lump < lumpCount && OTHER_MAP_LUMPS.contains(name(lump)) && !lumps.containsKey(name(lump)));
        return new WadMap(upperCase, new MapLumps(mapSource, lumps));
    }

    private String name(int lump) {
        return Lump.text(bytes, directory + lump * ENTRY_BYTES + 8, NAME_BYTES).toUpperCase(Locale.ROOT);
    }

    private ByteBuffer content(String mapSource, int lump) throws WadException {
        int offset = bytes.getInt(directory + lump * ENTRY_BYTES);
        int size = bytes.getInt(directory + lump * ENTRY_BYTES + 4);
        if (size == 0) {
            return ByteBuffer.allocate(0);
        }
        if (!inFile(offset, size)) {
            throw new WadException(
                    mapSource,
                    name(lump) + " is truncated: " + size + " bytes at offset " + offset + " do not fit in a file of "
                            + bytes.limit());
        }
        return bytes.slice(offset, size);
    }

    private boolean inFile(int offset, long size) {
        return offset >= 0 && size >= 0 && offset + size <= bytes.limit();
    }
}
