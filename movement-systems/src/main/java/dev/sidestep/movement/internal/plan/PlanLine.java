package dev.sidestep.movement.internal.plan;

import java.util.List;

/** A line of the plan, with the sectors on its right and its left. It becomes one or more lines of the level. */
public record PlanLine(Edge edge, int front, int back, boolean impassable, int trigger) {
    /** In place of a sector's number: solid rock. The same as the public {@code Sector.NONE}. */
    public static final int NO_SECTOR = -1;

    public boolean hasBack() {
        return back != NO_SECTOR;
    }

    /** A line with the same sectors and flags along another edge. */
    PlanLine along(Edge other) {
        return new PlanLine(other, front, back, impassable, trigger);
    }

    /** This line in pieces that are short enough for the Doom rules. */
    public List<PlanLine> shortened() {
        return edge.shortened().map(this::along).toList();
    }
}
