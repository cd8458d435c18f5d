package dev.sidestep.movement.internal.wad;

import dev.sidestep.movement.internal.doom.map.StoredIndexes;
import dev.sidestep.movement.internal.level.LevelParts;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import dev.sidestep.movement.level.Thing;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One map of a {@link WadFile}, loaded and checked. Immutable, and safe to share between threads. */
public final class WadMap {
    private static final int SKILL_FOR_PLAY = 3;

    private final String name;
    private final String source;
    private final List<Sector> sectors;
    private final List<Line> lines;
    private final List<MapThing> things;
    private final StoredIndexes indexes;
    private final boolean hasExtendedNodes;
    private final Level level;

    WadMap(String name, MapLumps lumps) throws WadException {
        this.name = name;
        source = lumps.source();
        sectors = lumps.sectors();
        lines = lumps.lines();
        things = lumps.things();
        indexes = new StoredIndexes(lumps.blockmap(), lumps.nodes());
        hasExtendedNodes = lumps.hasExtendedNodes();
        boolean deathmatch = things.stream().anyMatch(MapThing::isDeathmatchStart);
        level = assemble(
                Doors.opened(lumps, sectors, lines),
                things.stream().filter(thing -> thing.isSolid(SKILL_FOR_PLAY, true)),
                things.stream().filter(deathmatch ? MapThing::isDeathmatchStart : MapThing::isPlayerStart));
    }

    /** The map's name, in upper case. */
    public String name() {
        return name;
    }

    /**
     * The map made ready for play under either rule set. Its doors stand open, its solid things are those of a
     * multiplayer game on Ultra-Violence, and its spawn points are the deathmatch starts, or else the player starts, if
     * it has any. It carries the map's own blockmap and nodes for the Doom rules.
     */
    public Level level() {
        return level;
    }

    /** The map just as Doom would start a demo on it. The spawn points are the players', in the order they move. */
    Level levelFor(Demo demo) throws WadException {
        if (hasExtendedNodes) {
            throw fault("a trace needs nodes that Doom 1.9 can read, and the map has extended nodes; build plain ones");
        }
        if (indexes.nodes() == null || indexes.blockmap() == null) {
            throw fault("a trace needs the map's own nodes and blockmap, and it has no usable "
                    + (indexes.nodes() == null ? "nodes" : "blockmap") + "; run a node builder on it");
        }
        List<Integer> starts = startsFor(demo);
        Stream<MapThing> solid = IntStream.range(0, things.size())
                .filter(i -> !starts.contains(i))
                .mapToObj(things::get)
                .filter(thing -> thing.isSolid(demo.skill(), demo.multiplayer())
                        || demo.players().contains(thing.type()));
        return assemble(sectors, solid, starts.stream().map(things::get));
    }

    /** The numbers of a demo's players, in the order they move. */
    List<Integer> playersInOrder(Demo demo) throws WadException {
        return startsFor(demo).stream().map(start -> things.get(start).type()).toList();
    }

    long monstersIn(Demo demo) {
        return things.stream()
                .filter(thing -> thing.isMonster(demo.skill(), demo.multiplayer()))
                .count();
    }

    WadException fault(String cause) {
        return new WadException(source, cause);
    }

    /** Where each player's last start is in THINGS, ascending. */
    private List<Integer> startsFor(Demo demo) throws WadException {
        List<Integer> types = things.stream().map(MapThing::type).toList();
        for (int player : demo.players()) {
            if (!types.contains(player)) {
                throw fault("has no start for the demo's player " + player);
            }
        }
        return demo.players().stream().map(types::lastIndexOf).sorted().toList();
    }

    private Level assemble(List<Sector> heights, Stream<MapThing> solid, Stream<MapThing> starts) throws WadException {
        List<Thing> obstacles = solid.map(MapThing::asObstacle).toList();
        List<SpawnPoint> spawnPoints = starts.map(MapThing::asSpawnPoint).toList();
        try {
            return LevelParts.withAttachment(LevelParts.level(heights, lines, obstacles, spawnPoints), indexes);
        } catch (IllegalArgumentException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }
}
