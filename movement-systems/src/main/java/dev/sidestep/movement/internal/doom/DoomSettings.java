package dev.sidestep.movement.internal.doom;

/** The choices of a {@code DoomRules.Builder} that the systems need, with a flag for each {@code DoomQuirk}. */
public record DoomSettings(
        int commandLimit,
        boolean escapeOverlaps,
        boolean wholeMomentumSlide,
        boolean northEastSplit,
        boolean fallbackKeepsMomentum,
        boolean overlongProjection,
        boolean reversedProjection,
        boolean unnormalisedDiagonal) {}
