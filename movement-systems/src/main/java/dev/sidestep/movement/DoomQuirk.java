package dev.sidestep.movement;

/** The oddities of Doom's movement that its tricks come from. Each can be turned off with {@link DoomRules.Builder#set}. A later release may add more. */
public enum DoomQuirk {
    /**
     * A fast move is made in two halves, and a half that is blocked slides with the whole momentum: wallrun and
     * thingrun. When off, it slides with half.
     */
    WHOLE_MOMENTUM_SLIDE,

    /** Only fast moves to the north or east are made in two halves: line skip. When off, all fast moves are. */
    NORTH_EAST_SPLIT,

    /**
     * A slide that falls back to moving along one axis keeps the momentum on both: momentum preservation and the turn
     * in mid-air. When off, an axis that made no progress loses its momentum.
     */
    FALLBACK_KEEPS_MOMENTUM,

    /** Projecting on a slanted wall overestimates speed by up to 11.8%: void glide. When off, it uses the true speed. */
    OVERLONG_PROJECTION,

    /** Momentum that points away from a slanted wall is projected backwards: elastic collision. When off, forwards. */
    REVERSED_PROJECTION,

    /** Forward and side thrust simply add: SR40 and SR50. When off, their sum is no stronger than the stronger one. */
    UNNORMALISED_DIAGONAL,

    /** Line 0 belongs to every blockmap cell, so its extension can deflect a slide. When off, only to those it is in. */
    PHANTOM_LINE_ZERO
}
