package dev.sidestep.movement;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.internal.doom.DoomMap;
import dev.sidestep.movement.internal.doom.Player;
import dev.sidestep.movement.internal.doom.Stepper;
import dev.sidestep.movement.internal.doom.WallSlider;
import dev.sidestep.movement.internal.space.BodyGrid;
import dev.sidestep.movement.internal.space.Cylinder;

/**
 * Third in a Doom tick: moves the bodies across the plan, one after another in the order of their ids, each seeing the
 * others where they are by then. A body jumps to where its velocity takes it, and slides if that place is blocked.
 */
final class DoomSlideSystem extends MoverSystem {
    private static final int MAX_AXIS_SPEED = 30 * Fixed.ONE;
    private static final int MAX_UNSPLIT_SPEED = MAX_AXIS_SPEED / 2;

    private final DoomMap map;
    private final DoomSettings settings;
    private final boolean contact;
    private final boolean northEastSplit;
    private final boolean wholeMomentumSlide;
    private final Player player = new Player();
    private BodyGrid bodies;
    private Stepper stepper;
    private WallSlider slider;
    private Lookahead lookahead;
    private int movingRow;

    DoomSlideSystem(DoomMap map, DoomSettings settings, boolean contact) {
        super(Aspect.all(Slide.class, Movement.class, Body.class));
        this.map = map;
        this.settings = settings;
        this.contact = contact;
        northEastSplit = settings.has(DoomQuirk.NORTH_EAST_SPLIT);
        wholeMomentumSlide = settings.has(DoomQuirk.WHOLE_MOMENTUM_SLIDE);
    }

    @Initializer
    @Override
    protected void initialize() {
        bodies = world.getSystem(BodyIndexSystem.class).grid();
        lookahead = contact ? new Lookahead(map, bodies) : new Lookahead(map);
        stepper = new Stepper(map, bodies, player, settings.escapeOverlaps(), this::crossed);
        slider = new WallSlider(
                map,
                player,
                stepper,
                new WallSlider.Quirks(
                        settings.has(DoomQuirk.FALLBACK_KEEPS_MOMENTUM),
                        settings.has(DoomQuirk.OVERLONG_PROJECTION),
                        settings.has(DoomQuirk.REVERSED_PROJECTION)));
    }

    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            lookahead.before(i, rows, x, y);
            advance(rows.get(i));
        }
    }

    private void advance(int row) {
        if (velocityX[row] == 0 && velocityY[row] == 0) {
            contacts[row] = 0;
            return;
        }
        movingRow = row;
        Cylinder body = player.body;
        body.set(entity(row), x[row], y[row], z[row], radius[row], height[row]);
        body.meetsBodies = contact && solid[row] != 0 && bodies.size() > 1;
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
        int speed = northEastSplit ? Math.max(dx, dy) : Math.max(Math.abs(dx), Math.abs(dy));
        if (speed <= MAX_UNSPLIT_SPEED) {
            return step(dx, dy, true);
        }
        return step(dx / 2, dy / 2, wholeMomentumSlide) + step(dx >> 1, dy >> 1, wholeMomentumSlide);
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
        return Math.max(-MAX_AXIS_SPEED, Math.min(MAX_AXIS_SPEED, velocity));
    }

    private void crossed(int line, boolean fromBack) {
        emit(MovementEvents.LINE_CROSSED, movingRow)
                .set(MovementEvents.LINE, line)
                .set(MovementEvents.FROM_BACK, fromBack);
    }
}
