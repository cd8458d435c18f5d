package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.FloatArray;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Vertices;
import dev.sidestep.demo.world.FloorPlan;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.level.Line;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.Thing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A level's floors, ceilings, walls and posts as triangles on the graphics card. */
final class LevelMesh implements Disposable {
    static final List<Attribute> LAYOUT = List.of(
            new Attribute("a_position", 3),
            new Attribute("a_normal", 3),
            new Attribute("a_colour", 3),
            new Attribute("a_surface", 3));

    private static final int FLOATS_PER_VERTEX = Attribute.floatsOf(LAYOUT);
    private static final int POST_SIDES = 8;

    /** Pieces of floor overlap by this much, so that no pixel falls between two. */
    private static final float SEAM_UNITS = 1 / 32f;

    /** The hue of floors turns once over this height, so that each step has a colour of its own. */
    private static final float HUE_TURN_UNITS = 420;

    private final FloatArray vertices = new FloatArray();
    private final Color colour = new Color(Color.WHITE);
    private final Vertices mesh;
    private final int floorVertices;

    LevelMesh(Graphics graphics, MovementRules rules) {
        List<Sector> sectors = rules.level().sectors();
        List<FloorPlan.Piece> pieces = FloorPlan.of(rules).stream()
                .filter(piece -> isOpen(sectors.get(piece.sector())))
                .toList();
        pieces.forEach(piece -> flat(piece, sectors.get(piece.sector()).floor(), 1));
        floorVertices = vertices.size / FLOATS_PER_VERTEX;
        pieces.forEach(piece -> flat(piece, sectors.get(piece.sector()).ceiling(), -1));
        for (Line line : rules.level().lines()) {
            Sector front = sectors.get(line.front());
            Sector back = line.hasBack() ? sectors.get(line.back()) : null;
            Vector2 start = new Vector2(units(line.startX()), units(line.startY()));
            Vector2 end = new Vector2(units(line.endX()), units(line.endY()));
            side(start, end, front, back);
            if (back != null) {
                side(end, start, back, front);
                if (line.impassable()) {
                    fence(start, end, front, back);
                }
            }
        }
        for (Thing thing : rules.level().things()) {
            int sector = rules.sectorAt(thing.x(), thing.y());
            if (sector != Sector.NONE) {
                post(thing, sectors.get(sector));
            }
        }
        mesh = graphics.newVertices(LAYOUT);
        mesh.upload(vertices.items, vertices.size);
    }

    void draw() {
        mesh.draw(vertices.size / FLOATS_PER_VERTEX);
    }

    void drawFloors() {
        mesh.draw(floorVertices);
    }

    @Override
    public void dispose() {
        mesh.dispose();
    }

    private void flat(FloorPlan.Piece piece, int height, float up) {
        float z = units(height);
        paint(z, 0.5f);
        float south = (float) piece.south() - SEAM_UNITS;
        float north = (float) piece.north() + SEAM_UNITS;
        float[] x = {
            (float) piece.southWest() - SEAM_UNITS,
            (float) piece.southEast() + SEAM_UNITS,
            (float) piece.northEast() + SEAM_UNITS,
            (float) piece.northWest() - SEAM_UNITS
        };
        for (int corner : up > 0 ? new int[] {0, 1, 2, 0, 2, 3} : new int[] {0, 2, 1, 0, 3, 2}) {
            vertices.add(x[corner], corner < 2 ? south : north, z);
            vertices.add(0, 0, up);
            vertices.add(colour.r, colour.g, colour.b);
            vertices.add(0, 0, 0);
        }
    }

    /** What is seen of a line from the sector on its right. */
    private void side(Vector2 start, Vector2 end, Sector near, @Nullable Sector far) {
        if (far == null || !isOpen(far)) {
            wall(start, end, near.floor(), near.ceiling(), near.floor());
        } else {
            wall(start, end, near.floor(), Math.min(far.floor(), near.ceiling()), far.floor());
            wall(start, end, Math.max(far.ceiling(), near.floor()), near.ceiling(), near.floor());
        }
    }

    /** Two rails, for a line that stops bodies but not shots. */
    private void fence(Vector2 start, Vector2 end, Sector front, Sector back) {
        int floor = Math.max(front.floor(), back.floor());
        for (long rail = 20; rail <= 40; rail += 20) {
            int top = Math.min(Fixed.saturate(floor + rail * Fixed.ONE), Math.min(front.ceiling(), back.ceiling()));
            int bottom = Fixed.saturate(floor + (rail - 2) * Fixed.ONE);
            wall(start, end, bottom, top, floor);
            wall(end, start, bottom, top, floor);
        }
    }

    private void post(Thing thing, Sector sector) {
        Vector2 spoke = new Vector2(units(thing.radius()), 0);
        for (int i = 0; i < POST_SIDES; i++) {
            Vector2 start = spoke.cpy().add(units(thing.x()), units(thing.y()));
            Vector2 end = spoke.rotateDeg(360f / POST_SIDES).cpy().add(units(thing.x()), units(thing.y()));
            side(start, end, sector, null);
        }
    }

    private void wall(Vector2 start, Vector2 end, int bottom, int top, int colouredAs) {
        if (top <= bottom) {
            return;
        }
        paint(units(colouredAs), 0.75f);
        Vector2 along = end.cpy().sub(start).nor();
        float height = units(top) - units(bottom);
        for (int corner : new int[] {0, 1, 2, 0, 2, 3}) {
            Vector2 foot = corner == 0 || corner == 3 ? start : end;
            float above = corner < 2 ? 0 : height;
            vertices.add(foot.x, foot.y, units(bottom) + above);
            vertices.add(along.y, -along.x, 0);
            vertices.add(colour.r, colour.g, colour.b);
            vertices.add(foot.dot(along), above, height - above);
        }
    }

    private void paint(float z, float saturation) {
        float turns = 0.59f - z / HUE_TURN_UNITS;
        colour.fromHsv(360 * (turns - (float) Math.floor(turns)), saturation, 1);
    }

    private static boolean isOpen(Sector sector) {
        return sector.ceiling() > sector.floor();
    }

    private static float units(int fixed) {
        return (float) Fixed.toUnits(fixed);
    }
}
