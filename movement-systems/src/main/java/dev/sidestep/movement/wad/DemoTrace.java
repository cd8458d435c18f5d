package dev.sidestep.movement.wad;

import dev.sidestep.movement.internal.wad.Demo;
import dev.sidestep.movement.internal.wad.TraceWarnings;
import dev.sidestep.movement.internal.wad.TraceWriter;
import dev.sidestep.movement.internal.wad.WadMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What the players of a Doom 1.9 demo do on a map, as CSV with a header, for comparing with another engine. Only movement
 * is played: doors stay as the map has them, and there are no monsters or weapons. A paused tic repeats the state before
 * it. Immutable.
 *
 * <p>Before they write anything, both methods that write throw {@link IOException} if the map has no plain nodes, no blockmap
 * or no start for one of the players, and {@link IllegalArgumentException} if the demo has no such player.
 */
public final class DemoTrace {
    private final WadMap map;
    private final Demo demo;

    private DemoTrace(WadMap map, Demo demo) {
        this.map = map;
        this.demo = demo;
    }

    /**
     * Loads an LMP file, to be played on a map whichever one the file itself names.
     *
     * @throws IOException as {@link Wad#level} does, or if the demo cannot be read, is over 16 MiB, is of another version
     *     or is cut short
     */
    public static DemoTrace read(Path demoFile, Wad wad, String mapName) throws IOException {
        return new DemoTrace(wad.file.map(mapName), Demo.read(demoFile));
    }

    /** The numbers of those who take part, from 1 to 4, ascending. */
    public List<Integer> players() {
        return demo.players();
    }

    /**
     * What the demo's header asks for that the trace leaves out, such as monsters or deathmatch starts, and whether it
     * names another map. Each is one line for a person to read.
     */
    public List<String> warnings() {
        return TraceWarnings.of(map, demo);
    }

    /** Writes {@code tic,x,y,z,momx,momy,momz,angle} as raw 32-bit values: the spawn state, then each tic's. */
    public void writeStates(int player, Appendable out) throws IOException {
        TraceWriter.writeStates(map, demo, player, out);
    }

    /** Writes {@code tic,line,side} for each crossing of a trigger, where side 0 is from the front. */
    public void writeCrossings(int player, Appendable out) throws IOException {
        TraceWriter.writeCrossings(map, demo, player, out);
    }
}
