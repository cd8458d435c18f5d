package dev.sidestep.movement.internal.doom;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.Ints;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.doom.map.DoomMap;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.placement.SectorPlacer;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.internal.system.Initializer;
import dev.sidestep.movement.internal.system.MoverSystem;
import dev.sidestep.movement.internal.system.Prefetcher;

/**
 * Moves the bodies horizontally, one after another in the order of their ids, each seeing the
 * others where they are by then. A body jumps to where its velocity takes it, and slides if that place is blocked.
 */
final class DoomSlideSystem extends MoverSystem {
    private static final int MAX_AXIS_SPEED = 30 * Fixed.ONE;
    private static final int MAX_UNSPLIT_SPEED = MAX_AXIS_SPEED / 2;

    private final DoomMap map;
    private final DoomSettings settings;
    private final boolean contact;
    private final Player player = new Player();
    private final Opening opening = new Opening();
    private final SectorPlacer placer;
    private BodyGrid bodies;
    private Stepper stepper;
    private WallSlider slider;
    private Prefetcher prefetcher;
    private int movingRow;

    DoomSlideSystem(DoomMap map, LevelGrid level, DoomSettings settings, boolean contact) {
        super(Aspect.all(Slide.class, Movement.class, Body.class));
        this.map = map;
        this.settings = settings;
        this.contact = contact;
        placer = new SectorPlacer(level, this::fits);
    }

    @Initializer
    @Override
    protected void initialize() {
        bodies = bodyGrid();
        prefetcher = contact ? new Prefetcher(map, bodies) : new Prefetcher(map);
        stepper = new Stepper(
                map,
                bodies,
                player,
                settings.escapeOverlaps(),
                (line, fromBack) -> emitCrossing(movingRow, line, fromBack));
        slider = new WallSlider(map, player, stepper, settings);
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            prefetcher.before(i, rows, x, y);
            int row = rows.get(i);
            if (isAttached(row)) {
                holdAttached(row);
                continue;
            }
            if (wasAttached(row)) {
                player.body.collidesWithBodies = contact && solid[row] != 0;
                setDown(row, placer, player.body, opening);
            }
            advance(row);
        }
    }

    /** The candidate is the player's body, and it fits wherever a step could end. */
    private boolean fits(Cylinder candidate, Opening found) {
        boolean fits = stepper.tryStep(0, 0);
        found.floor = player.floor;
        found.ceiling = player.ceiling;
        return fits;
    }

    private void advance(int row) {
        if (velocityX[row] == 0 && velocityY[row] == 0) {
            contacts[row] = 0;
            return;
        }
        movingRow = row;
        Cylinder body = player.body;
        readBody(row, body);
        body.collidesWithBodies = contact && solid[row] != 0 && bodies.size() > 1;
        player.momentumX = limit(velocityX[row]);
        player.momentumY = limit(velocityY[row]);
        player.floor = floor[row];
        player.ceiling = ceiling[row];

        contacts[row] = move(player.momentumX, player.momentumY);

        x[row] = body.x;
        y[row] = body.y;
        velocityX[row] = player.momentumX;
        velocityY[row] = player.momentumY;
        floor[row] = player.floor;
        ceiling[row] = player.ceiling;
        if (solid[row] != 0) {
            bodies.put(row, body);
        }
    }

    /** Returns how many steps were blocked. The second half keeps its direction whatever became of the first. */
    private int move(int dx, int dy) {
        int speed = settings.northEastSplit() ? Math.max(dx, dy) : Math.max(Math.abs(dx), Math.abs(dy));
        if (speed <= MAX_UNSPLIT_SPEED) {
            return step(dx, dy, true);
        }
        return step(dx / 2, dy / 2, settings.wholeMomentumSlide())
                + step(dx >> 1, dy >> 1, settings.wholeMomentumSlide());
    }

    private int step(int dx, int dy, boolean slideWithWholeMomentum) {
        if (stepper.tryStep(dx, dy)) {
            return 0;
        }
        if (slideWithWholeMomentum) {
            slider.slide();
        } else {
            slider.slideHalf();
        }
        return 1;
    }

    private static int limit(int velocity) {
        return Ints.clamp(velocity, -MAX_AXIS_SPEED, MAX_AXIS_SPEED);
    }
}
