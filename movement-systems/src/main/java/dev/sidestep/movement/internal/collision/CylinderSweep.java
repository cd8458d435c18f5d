package dev.sidestep.movement.internal.collision;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.NearTriangles;
import dev.sidestep.movement.internal.mesh.Triangle;
import dev.sidestep.movement.internal.spatial.BodyGrid;
import dev.sidestep.movement.internal.spatial.CandidateList;
import org.jspecify.annotations.Nullable;

/**
 * Sweeps an upright cylinder against triangles and bodies, and keeps the first hit. What is swept is a slightly smaller core,
 * and a hit is then moved back to where the whole cylinder touches. That margin keeps a cylinder that slides along a surface
 * from catching on the edges between its triangles. A scratch value, in units.
 */
public final class CylinderSweep {
    /** How much smaller the core is, on every side. */
    public static final double MARGIN = 1.0 / 128;

    /** Each move is followed this much further, so that a short one cannot creep into the margin unseen. */
    private static final double LOOK_AHEAD = 0.5;

    /** Triangles that are met within this distance of each other are met together. */
    private static final double TIE = 1.0 / 512;

    /** A quarter of a fixed-point step, as a share of {@link #TIE}. */
    private static final double ROUNDING_IN_TIES = 0.25 / Fixed.ONE / TIE;

    /** A cylinder that is inside something may go this much deeper in a move, which is rounding. */
    public static final double PARALLEL = 1e-6;

    /** The share of the move that is free. It is below 0 if the cylinder starts within the margin. */
    public double fraction;

    /** Out of what was hit, at the point of contact. Against an edge or a corner it is not the face's. */
    public final Vector normal = new Vector();

    /** The body or the moving part that was hit, or none. */
    public long entity;

    /** The flattest of the triangles that were hit together, or null for a body. */
    public @Nullable Triangle face;

    /** Whether the core was inside anything from the start. */
    public boolean startsInside;

    /** Set when a sweep finds the cylinder over half the margin deep in anything, and cleared by {@link #wayOut}. */
    public boolean isSunk;

    /** All that the core passes through. */
    public final Box bounds = new Box();

    private final CandidateList inBounds = new CandidateList();
    private final CandidateList inReach = new CandidateList();
    private final SeparatingAxes axes = new SeparatingAxes();
    private final Vector move = new Vector();
    private final Vector centre = new Vector();
    private double faceNormalZ;
    private double tie;
    private double limit;
    private double first;

    // A circle in the plan that holds the whole move.
    private double middleX;
    private double middleY;
    private double reach;

    public void begin(Vector feet, double radius, double height, Vector wantedMove) {
        double length = wantedMove.length();
        move.set(wantedMove);
        tie = length == 0 ? 0 : TIE / length;
        limit = length == 0 ? 1 : 1 + LOOK_AHEAD / length;
        first = Double.POSITIVE_INFINITY;
        startsInside = false;
        face = null;
        centre.set(feet.x, feet.y, feet.z + height / 2);
        axes.begin(centre, radius - MARGIN, height / 2 - MARGIN);
        axes.setMove(move.x, move.y, move.z);
        centre.add(move, limit / 2);
        middleX = centre.x;
        middleY = centre.y;
        reach = radius + move.horizontalLength() * limit / 2;
        bounds.clear();
        bounds.addAround(
                centre.x,
                centre.y,
                centre.z,
                radius - MARGIN + Math.abs(move.x) * limit / 2,
                radius - MARGIN + Math.abs(move.y) * limit / 2,
                height / 2 - MARGIN + Math.abs(move.z) * limit / 2);
    }

    /** After {@link #begin}: the move most likely follows a plane with this unit normal, which is not downward. */
    void expectGround(Vector groundNormal) {
        axes.ground.set(groundNormal);
    }

    /** Sweeps against the gathered triangles, but for those of one moving part, which may be none. */
    public void against(NearTriangles triangles, long ignoredPart) {
        // Which triangles are near is hard to predict, so they are listed without a branch.
        inBounds.clear();
        for (int i = 0; i < triangles.size(); i++) {
            inBounds.addIf(i, CandidateList.isNotNegative(bounds.overlap(triangles.get(i).bounds)));
        }
        inReach.clear();
        for (int i = 0; i < inBounds.size(); i++) {
            int number = inBounds.get(i);
            inReach.addIf(
                    number, CandidateList.isNotNegative(triangles.get(number).nearness(middleX, middleY, reach)));
        }
        for (int i = 0; i < inReach.size(); i++) {
            Triangle triangle = triangles.get(inReach.get(i));
            if (ignoredPart == Simulation.NO_ENTITY || triangle.entity != ignoredPart) {
                againstNear(triangle);
            }
        }
    }

    public void against(Triangle triangle) {
        if (bounds.meets(triangle.bounds) && triangle.isNear(middleX, middleY, reach)) {
            againstNear(triangle);
        }
    }

    private void againstNear(Triangle triangle) {
        if (!axes.touches(triangle, latestThatCounts(triangle))) {
            return;
        }
        if (axes.enter == SeparatingAxes.INSIDE) {
            axes.setMove(0, 0, 0);
            axes.touches(triangle, 1);
            if (!goesDeeper()) {
                return;
            }
        }
        double normalZ = triangle.groundNormalZ();
        if (face == null || axes.enter < first - tie || normalZ > faceNormalZ) {
            face = triangle;
            faceNormalZ = normalZ;
        }
        offer(triangle.entity);
    }

    /**
     * The share of the move after which a hit on this triangle would change nothing. It lets most triangles of a flat floor out
     * early.
     */
    private double latestThatCounts(Triangle triangle) {
        boolean mayBeFlatter = face == null || triangle.normal.z > faceNormalZ + PARALLEL;
        return Math.min(limit, mayBeFlatter ? first + tie : first - tie * ROUNDING_IN_TIES);
    }

    public void against(BodyGrid bodies, int body) {
        double radius = Fixed.toUnits(bodies.radius(body));
        double halfHeight = Fixed.toUnits((long) bodies.top(body) - bodies.z(body)) / 2;
        centre.setFixed(bodies.x(body), bodies.y(body), bodies.z(body)).z += halfHeight;
        if (!axes.touches(centre, radius, halfHeight, limit)) {
            return;
        }
        if (axes.enter == SeparatingAxes.INSIDE) {
            axes.setMove(0, 0, 0);
            axes.touches(centre, radius, halfHeight, 1);
            if (!goesDeeper()) {
                return;
            }
        }
        // Bodies come in no fixed order, so the lowest id breaks a tie.
        if (axes.enter < first || (axes.enter == first && face == null && bodies.entity(body) < entity)) {
            face = null;
            first = Double.POSITIVE_INFINITY;
            offer(bodies.entity(body));
        }
    }

    /** For a core that starts inside an obstacle: whether the move goes against the shortest way out. Only then does it hit. */
    private boolean goesDeeper() {
        isSunk = true;
        startsInside = true;
        axes.setMove(move.x, move.y, move.z);
        axes.enter = 0;
        return axes.normal.normalise().dot(move) < -PARALLEL;
    }

    private void offer(long hitEntity) {
        if (axes.enter < first) {
            first = axes.enter;
            entity = hitEntity;
            normal.set(axes.normal).normalise();
            fraction = first + marginAlong(normal) / normal.dot(move);
            isSunk |= fraction * normal.dot(move) > marginAlong(normal) / 2;
        }
    }

    /** Whether the hit can be stood on: its contact normal or its face is flat enough. */
    public boolean isGround(double minWalkNormalZ) {
        return normal.z >= minWalkNormalZ || (normal.z > MARGIN && isOnWalkableFace(minWalkNormalZ));
    }

    public boolean isOnWalkableFace(double minWalkNormalZ) {
        return face != null && faceNormalZ >= minWalkNormalZ;
    }

    public boolean hasHit() {
        return first < Double.POSITIVE_INFINITY && fraction < 1;
    }

    /**
     * Finds the triangle that a cylinder is deepest in, and gives the way out of it in {@link #normal}. An overlap of up to
     * half the margin is ignored. Returns how long the way is, or 0.
     */
    public double wayOut(Vector feet, double radius, double height, NearTriangles triangles) {
        centre.set(feet.x, feet.y, feet.z + height / 2);
        axes.begin(centre, radius - MARGIN / 2, (height - MARGIN) / 2);
        axes.setMove(0, 0, 0);
        bounds.clear();
        bounds.addAround(centre.x, centre.y, centre.z, radius, radius, (height - MARGIN) / 2);
        isSunk = false;
        double deepest = 0;
        for (int i = 0; i < triangles.size(); i++) {
            Triangle triangle = triangles.get(i);
            if (bounds.meets(triangle.bounds)
                    && triangle.isNear(feet.x, feet.y, radius)
                    && axes.touches(triangle, 1)
                    && axes.depth > deepest) {
                deepest = axes.depth;
                normal.set(axes.normal).normalise();
            }
        }
        return deepest == 0 ? 0 : deepest + marginAlong(normal) / 2;
    }

    /** Whether the core of a cylinder is in a triangle. It changes no hit. */
    public boolean isInside(Vector feet, double radius, double height, Triangle triangle) {
        axes.begin(centre.set(feet.x, feet.y, feet.z + height / 2), radius - MARGIN, height / 2 - MARGIN);
        axes.setMove(0, 0, 0);
        return axes.touches(triangle, 1);
    }

    private static double marginAlong(Vector unit) {
        return MARGIN * (unit.horizontalLength() + Math.abs(unit.z));
    }
}
