package dev.sidestep.movement.internal.system;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.internal.collision.Opening;
import dev.sidestep.movement.internal.collision.TriangleSpace;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.mesh.LevelGeometry;
import dev.sidestep.movement.internal.placement.MeshPlacer;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.level.Sector;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the index of bodies that collisions and rays use, and does the work of {@code Bodies}. */
public final class BodyIndexSystem extends AttachmentAwareSystem {
    private final Object facade;
    private final LevelGeometry geometry;
    private final RuleSet ruleSet;
    private final BodyGrid grid = new BodyGrid();
    private final BodyGrid attachedGrid = new BodyGrid();
    private final BitSet members = new BitSet();
    private final Cylinder shape = new Cylinder();
    private final Cylinder placed = new Cylinder();
    private final Opening opening = new Opening();
    private TravelSystem travel;
    private MeshPlacer placer;
    private int[] x;
    private int[] y;
    private int[] z;
    private int[] radius;
    private int[] height;
    private int[] solid;

    /** @param makeFacade makes the public {@code Bodies}, a type that this package cannot name without a cycle */
    public BodyIndexSystem(LevelGeometry geometry, RuleSet ruleSet, Function<BodyIndexSystem, Object> makeFacade) {
        super(Aspect.all(Body.class, Movement.class));
        this.geometry = geometry;
        this.ruleSet = ruleSet;
        facade = makeFacade.apply(this);
    }

    public Object facade() {
        return facade;
    }

    public void respawn(long entity, SpawnPoint point) {
        int row = bodyRow(entity);
        put(row, point.x(), point.y(), point.z(), true);
        set(Movement.VELOCITY_X, row, 0);
        set(Movement.VELOCITY_Y, row, 0);
        set(Movement.VELOCITY_Z, row, 0);
        set(Movement.YAW, row, point.yaw());
        set(Movement.PITCH, row, 0);
        if (has(Input.class, row)) {
            set(Input.YAW, row, point.yaw());
            set(Input.PITCH, row, 0);
        }
        if (has(Dodge.class, row)) {
            set(Dodge.STATE, row, Dodge.READY);
        }
    }

    public void teleport(long entity, int x, int y, int z) {
        put(bodyRow(entity), x, y, z, false);
    }

    private void put(int row, int x, int y, int z, boolean drops) {
        placed.set(entity(row), x, y, z, get(Body.RADIUS, row), get(Body.HEIGHT, row));
        findRoom(drops);
        set(Movement.X, row, placed.x);
        set(Movement.Y, row, placed.y);
        set(Movement.Z, row, placed.z);
        set(Movement.FLOOR, row, opening.floor);
        set(Movement.CEILING, row, opening.ceiling);
        if (geometry.has3dContent() && has(Touch.class, row)) {
            forgetTouches(row);
            if (drops) {
                // A body that is spawned on a moving part rides it from the first tick.
                set(Touch.GROUND, row, opening.ground);
            }
        }
        markTeleported(row);
        reindex(row);
    }

    public void setSolid(long entity, boolean solid) {
        int row = bodyRow(entity);
        set(Body.SOLID, row, solid);
        reindex(row);
    }

    @Initializer
    @Override
    protected void initialize() {
        travel = world.getSystem(TravelSystem.class);
        placer = new MeshPlacer(
                new TriangleSpace(geometry, travel.parts()), geometry.isMeshLevel() ? null : this::sectorAt);
    }

    @Initializer
    @Override
    protected void findColumns() {
        super.findColumns();
        x = column(Movement.X);
        y = column(Movement.Y);
        z = column(Movement.Z);
        radius = column(Body.RADIUS);
        height = column(Body.HEIGHT);
        solid = column(Body.SOLID);
        grid.reserve(rowCapacity());
        if (gameHasAttachments()) {
            attachedGrid.reserve(rowCapacity());
        }
    }

    /** Earlier systems may have written the columns directly, so every body is indexed again. */
    @Override
    protected void process(Rows rows) {
        for (int i = 0; i < rows.size(); i++) {
            index(rows.get(i));
        }
    }

    @Override
    protected void entered(int row) {
        members.set(row);
        index(row);
    }

    @Override
    protected void left(int row) {
        members.clear(row);
        unlist(row);
    }

    @Override
    protected void overwritten(int row) {
        index(row);
    }

    /** The solid bodies that are not attached. */
    public BodyGrid grid() {
        return grid;
    }

    /** The solid bodies that are attached, which only rays meet. */
    public BodyGrid attachedGrid() {
        return attachedGrid;
    }

    /** Throws unless a new body could be put at a point. */
    public void checkInside(SpawnPoint point) {
        placed.set(Simulation.NO_ENTITY, point.x(), point.y(), point.z(), ruleSet.bodyRadius(), ruleSet.bodyHeight());
        findRoom(true);
    }

    private void findRoom(boolean drops) {
        if (!(geometry.isMeshLevel() ? findRoomOnMeshes(drops) : findRoomInSector(drops))) {
            throw new IllegalArgumentException(
                    "(" + Fixed.toUnits(placed.x) + ", " + Fixed.toUnits(placed.y) + ") is outside the level");
        }
    }

    private boolean findRoomOnMeshes(boolean drops) {
        // The placer shares the parts, which must be where they are now.
        travel.locateParts();
        opening.ceiling = Opening.UNKNOWN_CEILING;
        return placeAmongTriangles(drops);
    }

    private boolean findRoomInSector(boolean drops) {
        Sector sector = sectorAt(placed.x, placed.y);
        if (sector == null) {
            return false;
        }
        int highest = Fixed.saturate((long) sector.ceiling() - placed.height);
        placed.z = Math.max(sector.floor(), Math.min(placed.z, highest));
        if (travel.locateParts().length == 0 || !placeAmongTriangles(drops)) {
            placed.z = drops ? sector.floor() : placed.z;
            opening.floor = sector.floor();
            opening.ceiling = sector.ceiling();
            opening.ground = Simulation.NO_ENTITY;
        }
        return true;
    }

    private boolean placeAmongTriangles(boolean drops) {
        return placer.place(placed, 2 * Fixed.toUnits(placed.radius), drops, opening);
    }

    private @Nullable Sector sectorAt(int x, int y) {
        int number = ruleSet.sectorAt(x, y);
        return number == Sector.NONE ? null : geometry.level.sectors().get(number);
    }

    /** Skips a body that {@link #entered} has not seen yet: if it were despawned first, nothing would unlist it. */
    private void reindex(int row) {
        if (members.get(row)) {
            // The engine refreshes the columns only before its own callbacks, and they may have been replaced since.
            if (x.length != rowCapacity()) {
                findColumns();
            }
            index(row);
        }
    }

    private void index(int row) {
        if (solid[row] == 0) {
            unlist(row);
            return;
        }
        shape.set(entity(row), x[row], y[row], z[row], radius[row], height[row]);
        if (isAttached(row)) {
            grid.remove(row);
            attachedGrid.put(row, shape);
        } else {
            unlistAsAttached(row);
            grid.put(row, shape);
        }
    }

    private void unlist(int row) {
        grid.remove(row);
        unlistAsAttached(row);
    }

    private void unlistAsAttached(int row) {
        if (attachedGrid.size() > 0) {
            attachedGrid.remove(row);
        }
    }

    private int bodyRow(long entity) {
        int row = row(entity);
        if (row == NO_ROW || !has(Body.class, row) || !has(Movement.class, row)) {
            throw new IllegalArgumentException("entity " + Simulation.describe(entity) + " is not a body");
        }
        return row;
    }
}
