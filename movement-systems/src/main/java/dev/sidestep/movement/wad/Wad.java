package dev.sidestep.movement.wad;

import dev.sidestep.movement.internal.wad.WadFile;
import dev.sidestep.movement.level.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The maps in a Doom IWAD or PWAD file. Immutable, and safe to share between threads. The file need not be trusted: what
 * is wrong with it is an {@link IOException} of one line, which names the file and the cause.
 *
 * <pre>{@code
 * Level level = Wad.read(Path.of("freedm.wad")).level("map01");
 * MovementRules rules = DoomRules.builder(level).build();
 * }</pre>
 */
public final class Wad {
    final WadFile file;

    private Wad(WadFile file) {
        this.file = file;
    }

    /**
     * Loads a file and checks its directory. Each map is checked when it is asked for.
     *
     * @throws IOException if the file cannot be read, is over 256 MiB, is not a WAD or holds no map
     */
    public static Wad read(Path file) throws IOException {
        return new Wad(WadFile.read(file));
    }

    /**
     * As {@link #read}, from a copy of bytes in memory.
     *
     * @param source what error messages call these bytes
     */
    public static Wad fromBytes(String source, byte[] bytes) throws IOException {
        return new Wad(WadFile.of(source, bytes));
    }

    /** What {@link #level} can be asked for, in upper case and in the order of the file. There is at least one. */
    public List<String> mapNames() {
        return file.mapNames();
    }

    /**
     * A map, made ready for play under either rule set. Its doors stand open, its solid things are those of a multiplayer
     * game on Ultra-Violence, and its spawn points are the deathmatch starts, or else the player starts, if it has any. It
     * carries the map's own blockmap and nodes for the Doom rules, unless the nodes are in an extended format.
     *
     * @param mapName such as {@code MAP01} or {@code e1m1}, in any letter case. Of several with one name the last counts
     * @throws IOException if there is no such map, it is damaged, or it is in Hexen or UDMF format
     */
    public Level level(String mapName) throws IOException {
        return file.map(mapName).level();
    }
}
