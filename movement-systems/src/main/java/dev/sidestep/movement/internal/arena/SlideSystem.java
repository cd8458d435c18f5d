package dev.sidestep.movement.internal.arena;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Agility;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.movement.component.Slide;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.internal.PrivateFields;
import dev.sidestep.movement.internal.collision.PartSweeps;
import dev.sidestep.movement.internal.collision.SectorSpace;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.controller.MeshWalker;
import dev.sidestep.movement.internal.controller.MoveState;
import dev.sidestep.movement.internal.controller.PartContact;
import dev.sidestep.movement.internal.controller.SectorWalker;
import dev.sidestep.movement.internal.controller.Velocity;
import dev.sidestep.movement.internal.controller.VolumeContact;
import dev.sidestep.movement.internal.controller.Walker;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.mesh.LivePart;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.LevelGrid;
import dev.sidestep.movement.internal.system.Initializer;
import dev.sidestep.movement.internal.system.Prefetcher;
import dev.sidestep.movement.internal.system.TravelSystem;
import org.jspecify.annotations.Nullable;

/** Moves the bodies, one after another in the order of their ids, each seeing the others where they are by then. */
final class SlideSystem extends ArenaSystem {
    /** The tallest stack of bodies, each on another's head, that a moving part carries. */
    private static final int MAX_STACK = 8;

    private final LevelGrid level;
    private final LevelGeometry geometry;
    private final boolean contact;
    private final MoveState state = new MoveState();
    private final Cylinder under = new Cylinder();
    private BodyGrid bodies;
    private TravelSystem travel;
    private Walker walker;
    private PartContact parts;
    private VolumeContact volumes;
    private Prefetcher prefetcher;
    private int fallOutHeight;
    private int movingRow;
    private boolean isAnyPartMoving;

    SlideSystem(ArenaSettings settings, LevelGrid level, LevelGeometry geometry, boolean contact) {
        super(Aspect.all(Slide.class, Movement.class, Body.class), settings);
        this.level = level;
        this.geometry = geometry;
        this.contact = contact;
    }

    @Initializer
    @Override
    protected void initialize() {
        super.initialize();
        bodies = bodyGrid();
        travel = world.getSystem(TravelSystem.class);
        LivePart[] liveParts = travel.parts();
        TriangleSpace triangles = new TriangleSpace(geometry, liveParts);
        if (geometry.isMeshLevel()) {
            fallOutHeight = Fixed.of(geometry.fallOutHeight);
            walker = new MeshWalker(triangles, bodies, tuning.walk, fallOutHeight, this::isMovable);
            prefetcher = contact ? new Prefetcher(bodies) : new Prefetcher();
        } else {
            SectorSpace space = new SectorSpace(
                    level,
                    bodies,
                    liveParts.length == 0 ? null : new PartSweeps(triangles, tuning.walk.minWalkNormalZ()));
            walker = new SectorWalker(
                    level,
                    space,
                    tuning.walk,
                    (line, fromBack) -> emitCrossing(movingRow, line, fromBack),
                    this::isMovable);
            prefetcher = contact ? new Prefetcher(level, bodies) : new Prefetcher(level);
        }
        parts = new PartContact(liveParts, triangles, walker, tuning.walk);
        volumes = new VolumeContact(
                geometry.volumes,
                (volume, enters) -> emit(enters ? MovementEvents.VOLUME_ENTERED : MovementEvents.VOLUME_LEFT, movingRow)
                        .set(MovementEvents.VOLUME, volume));
    }

    private boolean isMovable(long entity) {
        return has(Slide.class, row(entity));
    }

    @Override
    protected void process(Rows rows) {
        boolean gameHasTouch = geometry.has3dContent();
        isAnyPartMoving = isAnyMoving(travel.locateParts());
        if (isAnyPartMoving) {
            // Everyone is carried before anyone walks, or each rider would run into the next.
            for (int i = 0; i < rows.size(); i++) {
                giveWayToParts(rows.get(i));
            }
        }
        for (int i = 0; i < rows.size(); i++) {
            prefetcher.before(i, rows, x, y);
            int row = rows.get(i);
            boolean touches = gameHasTouch && has(Touch.class, row);
            if (isAttached(row)) {
                holdAttached(row);
                if (touches) {
                    forgetTouches(row);
                }
                continue;
            }
            if (wasAttached(row)) {
                setDown(row, walker, state.body, state.opening);
            }
            read(row);
            if (touches) {
                moveAndTouch(row);
            } else {
                state.standOnFlatGround();
                walker.move(state, tick());
            }
            write(row);
        }
    }

    private static boolean isAnyMoving(LivePart[] liveParts) {
        for (LivePart part : liveParts) {
            if (part.entity != Simulation.NO_ENTITY && part.hasMoved()) {
                return true;
            }
        }
        return false;
    }

    private void giveWayToParts(int row) {
        if (!has(Touch.class, row) || isAttached(row) || wasAttached(row)) {
            return;
        }
        Cylinder body = state.body;
        boolean isGrounded = isGrounded(row);
        movingRow = row;
        readBody(row, body);
        boolean isEngulfed = hideEngulfer(row);
        long crusher =
                parts.carryAndPush(body, carrierOf(get(Touch.GROUND, row)), isGrounded ? tuning.walk.stepUp() : 0);
        parts.hide(null);
        if (!isEngulfed) {
            noteCrusher(row, crusher);
        }
        set(Touch.VOLUME, row, Touch.NO_VOLUME);
        if (body.x != x[row] || body.y != y[row] || body.z != z[row]) {
            set(Touch.VOLUME, row, volumes.follow(x[row], y[row], z[row], body, Touch.NO_VOLUME));
            floor[row] = isGrounded ? body.z : Math.min(floor[row], body.z - 1);
            writePlace(row);
        }
    }

    private void noteCrusher(int row, long crusher) {
        if (crusher != Simulation.NO_ENTITY) {
            if (crusher != get(Touch.CRUSHER, row)) {
                emit(MovementEvents.CRUSHED, row).set(MovementEvents.PART, crusher);
            }
            set(PrivateFields.TOUCH_ENGULFED, row, parts.engulfs(state.body));
        }
        set(Touch.CRUSHER, row, crusher);
    }

    /**
     * Takes the part that has engulfed this body out of the level, and returns whether there is one. A mesh is hollow, so it would
     * otherwise shut the body in.
     */
    private boolean hideEngulfer(int row) {
        if (!is(PrivateFields.TOUCH_ENGULFED, row)) {
            return false;
        }
        LivePart engulfer = parts.partAt(get(Touch.CRUSHER, row), state.body);
        parts.hide(engulfer);
        set(PrivateFields.TOUCH_ENGULFED, row, engulfer != null);
        return engulfer != null;
    }

    /** The moving part that the body rides, if any: the entity that it stands on, or the one under a stack of bodies. */
    private @Nullable LivePart carrierOf(long ground) {
        Cylinder body = state.body;
        for (int i = 0; i < MAX_STACK && ground != Simulation.NO_ENTITY; i++) {
            int row = row(ground);
            if (row == NO_ROW || !has(Touch.class, row)) {
                return parts.partAt(ground, body);
            }
            readBody(row, under);
            body = under;
            ground = get(Touch.GROUND, row);
        }
        return null;
    }

    private void read(int row) {
        movingRow = row;
        readBody(row, state.body);
        state.body.collidesWithBodies = contact && solid[row] != 0;
        state.startsGrounded = isGrounded(row);
        state.velocity.set(velocityX[row], velocityY[row]);
        state.velocityZ = state.startsGrounded ? 0 : limitToTerminalSpeed(state.velocity, velocityZ[row]);
        state.velocity.limit(Velocity.MAX_SPEED);
        state.gravity = scaled(tuning.gravity, Agility.GRAVITY, row);
        state.opening.floor = floor[row];
        state.opening.ceiling = ceiling[row];
        state.fallSpeed = MoveState.NOT_LANDED;
    }

    private void moveAndTouch(int row) {
        state.normalX = get(Touch.NORMAL_X, row);
        state.normalY = get(Touch.NORMAL_Y, row);
        state.normalZ = get(Touch.NORMAL_Z, row);
        boolean isEngulfed = hideEngulfer(row);
        LivePart ridden = carrierOf(get(Touch.GROUND, row));
        walker.move(state, tick());
        parts.hide(null);
        if (!state.isGrounded()) {
            state.standOnFlatGround();
        }
        LivePart ground = carrierOf(state.opening.ground);
        parts.changeGround(state, ridden, ground);
        if (!isAnyPartMoving && !isEngulfed) {
            set(Touch.CRUSHER, row, Simulation.NO_ENTITY);
        }
        set(Touch.GROUND, row, state.opening.ground);
        set(Touch.NORMAL_X, row, state.normalX);
        set(Touch.NORMAL_Y, row, state.normalY);
        set(Touch.NORMAL_Z, row, state.normalZ);
        int carriedThrough = isAnyPartMoving ? get(Touch.VOLUME, row) : Touch.NO_VOLUME;
        set(Touch.VOLUME, row, volumes.follow(x[row], y[row], z[row], state.body, carriedThrough));
        if (state.isGrounded()) {
            set(PrivateFields.TOUCH_RIDES, row, ground != null);
        }
    }

    private void write(int row) {
        if (state.fallSpeed != MoveState.NOT_LANDED) {
            emit(MovementEvents.LANDED, row).set(MovementEvents.FALL_SPEED, state.fallSpeed);
        }
        if (state.body.z == fallOutHeight && z[row] != fallOutHeight && geometry.isMeshLevel()) {
            emit(MovementEvents.FELL_OUT, row);
        }

        velocityX[row] = state.velocity.x;
        velocityY[row] = state.velocity.y;
        velocityZ[row] = state.velocityZ;
        floor[row] = state.opening.floor;
        ceiling[row] = state.opening.ceiling;
        contacts[row] = state.contacts;
        writePlace(row);
    }

    private void writePlace(int row) {
        x[row] = state.body.x;
        y[row] = state.body.y;
        z[row] = state.body.z;
        if (solid[row] != 0) {
            bodies.put(row, state.body);
        }
    }

    private int limitToTerminalSpeed(Velocity velocity, int velocityZ) {
        int limit = tuning.terminalSpeed;
        if ((long) Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs((long) velocityZ) <= limit) {
            return velocityZ;
        }
        int speed = Fixed.length(velocity.speed(), velocityZ);
        if (speed <= limit) {
            return velocityZ;
        }
        velocity.limit((int) ((long) velocity.speed() * limit / speed));
        return (int) ((long) velocityZ * limit / speed);
    }
}
