package dev.sidestep.movement.internal.doom;

import dev.sidestep.movement.internal.collision.CrossingListener;
import dev.sidestep.movement.internal.doom.map.Blockmap;
import dev.sidestep.movement.internal.doom.map.DoomLine;
import dev.sidestep.movement.internal.doom.map.DoomMap;
import dev.sidestep.movement.internal.doom.map.LineGrid;
import dev.sidestep.movement.internal.doom.map.ThingGrid;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;

/** Moves a player horizontally as Doom does: only the destination is tested, never the way there. */
final class Stepper {
    /** The most trigger lines under one box that are looked at for crossings. Further ones are not reported. */
    private static final int MAX_TRIGGERS = 64;

    private final DoomMap map;
    private final Blockmap blockmap;
    private final BodyGrid bodies;
    private final Player player;
    private final Cylinder body;
    private final boolean escapeOverlaps;
    private final CrossingListener listener;
    private final CandidateList nearBodies = new CandidateList();

    // Collected by clearsLines from the lines that the box touches at the destination.
    private final DoomLine[] triggers = new DoomLine[MAX_TRIGGERS];
    private int triggerCount;
    private int floor;
    private int ceiling;

    Stepper(DoomMap map, BodyGrid bodies, Player player, boolean escapeOverlaps, CrossingListener listener) {
        this.map = map;
        this.bodies = bodies;
        this.player = player;
        this.escapeOverlaps = escapeOverlaps;
        this.listener = listener;
        blockmap = map.blockmap;
        body = player.body;
    }

    /** Moves the player by (dx, dy) if it fits there, and otherwise changes nothing. */
    boolean tryStep(int dx, int dy) {
        int x = body.x + dx;
        int y = body.y + dy;
        if (!clearsLines(x, y) || !clearsThings(x, y) || (body.collidesWithBodies && !clearsBodies(x, y))) {
            return false;
        }
        // Outside a level without nodes there is no sector, so the player carries its heights along.
        int sector = map.sectorAt(x, y);
        int newFloor = Math.max(floor, sector == Sector.NONE ? player.floor : map.sectors[sector].floor());
        int newCeiling = Math.min(ceiling, sector == Sector.NONE ? player.ceiling : map.sectors[sector].ceiling());
        if (!player.fits(newFloor, newCeiling)) {
            return false;
        }
        reportCrossings(x, y);
        body.x = x;
        body.y = y;
        player.floor = newFloor;
        player.ceiling = newCeiling;
        return true;
    }

    private boolean clearsLines(int x, int y) {
        int west = x - body.radius;
        int east = x + body.radius;
        int south = y - body.radius;
        int north = y + body.radius;
        floor = Integer.MIN_VALUE;
        ceiling = Integer.MAX_VALUE;
        triggerCount = 0;
        LineGrid lines = map.lines;
        long box = LineGrid.query(west, south, east, north);
        for (int column = blockmap.column(west); column <= blockmap.column(east); column++) {
            for (int row = blockmap.row(south); row <= blockmap.row(north); row++) {
                int entry = lines.nextNear(lines.first(column, row), box);
                for (DoomLine line; (line = lines.line(entry)) != null; entry = lines.nextNear(entry + 1, box)) {
                    if (line.touches(west, east, south, north)) {
                        if (line.solid()) {
                            return false;
                        }
                        noteTouched(line);
                    }
                }
            }
        }
        return true;
    }

    /** A line may turn up in several cells, which matters only to the list of triggers. */
    private void noteTouched(DoomLine line) {
        floor = Math.max(floor, line.bottom());
        ceiling = Math.min(ceiling, line.top());
        if (line.trigger() && triggerCount < MAX_TRIGGERS) {
            for (int i = 0; i < triggerCount; i++) {
                if (triggers[i].index() == line.index()) {
                    return;
                }
            }
            triggers[triggerCount++] = line;
        }
    }

    private boolean clearsThings(int x, int y) {
        ThingGrid things = map.things;
        if (things.isEmpty()) {
            return true;
        }
        int cell = things.cellAt(x, y);
        for (int entry = things.first(cell); entry < things.first(cell + 1); entry++) {
            Thing thing = things.thing(entry);
            if (isBlockedBy(x, y, thing.x(), thing.y(), thing.radius())) {
                return false;
            }
        }
        return true;
    }

    private boolean clearsBodies(int x, int y) {
        long radius = body.radius;
        nearBodies.clear();
        bodies.gather(x - radius, y - radius, x + radius, y + radius, body.entity, nearBodies);
        for (int i = 0; i < nearBodies.size(); i++) {
            int other = nearBodies.get(i);
            if (isBlockedBy(x, y, bodies.x(other), bodies.y(other), bodies.radius(other))) {
                return false;
            }
        }
        return true;
    }

    /** Things and bodies are endlessly tall, and exist only within the blockmap. */
    private boolean isBlockedBy(int x, int y, int otherX, int otherY, int otherRadius) {
        return player.overlaps(x, y, otherX, otherY, otherRadius)
                && blockmap.covers(otherX, otherY)
                && !(escapeOverlaps && player.overlaps(body.x, body.y, otherX, otherY, otherRadius));
    }

    private void reportCrossings(int x, int y) {
        for (int i = triggerCount - 1; i >= 0; i--) {
            boolean fromBack = triggers[i].hasBehind(body.x, body.y);
            if (fromBack != triggers[i].hasBehind(x, y)) {
                listener.crossed(triggers[i].index(), fromBack);
            }
        }
    }
}
