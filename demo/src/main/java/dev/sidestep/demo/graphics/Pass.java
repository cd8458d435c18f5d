package dev.sidestep.demo.graphics;

/** How triangles meet what is already drawn. */
public enum Pass {
    /** They hide what is behind them. */
    SOLID,
    /** The same, but only from the side on which their corners run anticlockwise. */
    SOLID_FRONTS,
    /** They tint what is behind them. */
    SHADE,
    /** They add to what is behind them. */
    LIGHT,
    /** They lie over everything, as far as their alpha says. */
    OVERLAY;

    public boolean testsDepth() {
        return this != OVERLAY;
    }

    /** Whether they write their depth, and are not blended. */
    public boolean isOpaque() {
        return this == SOLID || this == SOLID_FRONTS;
    }
}
