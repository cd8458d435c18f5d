package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.netcode.internal.wire.BitReader;

/** What a client does with an entity, which decides how much of its state it gets. */
public enum Role {
    /** Drawn between its samples, on the interpolation timeline. */
    INTERPOLATED(0, Audience.EVERYONE),
    /** Run through the systems on the interpolation timeline. */
    SIMULATED(1, Audience.SIMULATORS),
    /** Predicted on the game's orders, though it is not the client's own. */
    PREDICTED(2, Audience.SIMULATORS),
    /** Predicted, as the client owns it or the entity that spawned it. */
    OWNED(3, Audience.OWNER),
    /** The avatar of one of the client's players, which takes that player's input. */
    CONTROLLED(4, Audience.OWNER),
    /** Interpolated, and shown to a spectator with its owner's fields. */
    REVEALED(5, Audience.OWNER),
    /** The same, but predicted. */
    REVEALED_PREDICTED(6, Audience.OWNER),
    // The first three again, for an entity of the client's team that has fields for the team.
    ALLY_INTERPOLATED(7, Audience.TEAM),
    ALLY_SIMULATED(8, Audience.SIMULATING_TEAM),
    ALLY_PREDICTED(9, Audience.SIMULATING_TEAM),

    /** Predicted because the player may touch it. Others may too, so a change to it need not be a misprediction. */
    NEARBY(10, Audience.SIMULATORS),
    ALLY_NEARBY(11, Audience.SIMULATING_TEAM);

    /** The most entities that one client predicts. Any more are interpolated instead. */
    public static final int MAX_PREDICTED = 256;

    public static final int BITS = 4;

    private static final Role[] BY_CODE = values();

    public final int code;
    public final Audience audience;

    Role(int code, Audience audience) {
        this.code = code;
        this.audience = audience;
    }

    public static Role ofCode(int code) {
        return BY_CODE[code];
    }

    /** Reads a role, or fails the input. */
    public static Role read(BitReader in) {
        int code = in.readInt(BITS);
        if (code >= BY_CODE.length) {
            in.fail();
            return INTERPOLATED;
        }
        return BY_CODE[code];
    }

    public boolean isPredicted() {
        return this == PREDICTED || this == ALLY_PREDICTED || isOwn() || isNearby();
    }

    public boolean isNearby() {
        return this == NEARBY || this == ALLY_NEARBY || this == REVEALED_PREDICTED;
    }

    public boolean isSimulated() {
        return this == SIMULATED || this == ALLY_SIMULATED;
    }

    /** This role with the team's fields as well. */
    public Role asAlly() {
        return switch (this) {
            case INTERPOLATED -> ALLY_INTERPOLATED;
            case SIMULATED -> ALLY_SIMULATED;
            case PREDICTED -> ALLY_PREDICTED;
            case NEARBY -> ALLY_NEARBY;
            default -> this;
        };
    }

    public boolean isOwn() {
        return this == OWNED || this == CONTROLLED;
    }
}
