package dev.sidestep.movement.internal.doom;

import dev.sidestep.movement.internal.space.BodyGrid;
import dev.sidestep.movement.internal.space.Cylinder;
import dev.sidestep.movement.internal.space.Found;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;

/** Makes every change of a player's place on the plan: a jump, of which only the target is examined. */
public final class Stepper {
    /** The most marked lines under one box that are looked at for crossings. Further ones are not reported. */
    private static final int MAX_MARKED_LINES = 64;

    /** Told of each marked line that the player's centre passes over. */
    @FunctionalInterface
    public interface Listener {
        void crossed(int line, boolean fromBack);
    }

    private final DoomMap map;
    private final Blockmap blockmap;
    private final BodyGrid bodies;
    private final Player player;
    private final Cylinder body;
    private final boolean escapeOverlaps;
    private final Listener listener;
    private final Found nearBodies = new Found();

    // What the lines under the box at the target come to.
    private final GridLine[] marked = new GridLine[MAX_MARKED_LINES];
    private int markedCount;
    private int floor;
    private int ceiling;

    public Stepper(DoomMap map, BodyGrid bodies, Player player, boolean escapeOverlaps, Listener listener) {
        this.map = map;
        this.bodies = bodies;
        this.player = player;
        this.escapeOverlaps = escapeOverlaps;
        this.listener = listener;
        blockmap = map.blockmap;
        body = player.body;
    }

    /** Moves the player by (dx, dy) if it fits there, and otherwise changes nothing. */
    public boolean tryStep(int dx, int dy) {
        int x = body.x + dx;
        int y = body.y + dy;
        if (!clearsLines(x, y) || !clearsThings(x, y) || (body.meetsBodies && !clearsBodies(x, y))) {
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
        markedCount = 0;
        LineGrid lines = map.lines;
        long box = LineGrid.query(west, south, east, north);
        for (int column = blockmap.column(west); column <= blockmap.column(east); column++) {
            for (int row = blockmap.row(south); row <= blockmap.row(north); row++) {
                int entry = lines.nextNear(lines.first(column, row), box);
                for (GridLine line; (line = lines.line(entry)) != null; entry = lines.nextNear(entry + 1, box)) {
                    if (line.touches(west, east, south, north)) {
                        if (line.solid()) {
                            return false;
                        }
                        standOver(line);
                    }
                }
            }
        }
        return true;
    }

    /** A line may turn up in several cells, which matters only to the list of marked ones. */
    private void standOver(GridLine line) {
        floor = Math.max(floor, line.bottom());
        ceiling = Math.min(ceiling, line.top());
        if (line.marked() && markedCount < MAX_MARKED_LINES) {
            for (int i = 0; i < markedCount; i++) {
                if (marked[i].index() == line.index()) {
                    return;
                }
            }
            marked[markedCount++] = line;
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
        for (int i = markedCount - 1; i >= 0; i--) {
            boolean fromBack = marked[i].hasBehind(body.x, body.y);
            if (fromBack != marked[i].hasBehind(x, y)) {
                listener.crossed(marked[i].index(), fromBack);
            }
        }
    }
}
