package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * The code that each drawn lane's residuals are written in: an exponential Golomb code of some order, with or without a
 * leading bit that says "zero". A snapshot states the codes that it uses, so a client keeps nothing from one to the next.
 */
public final class CodeBook {
    static final int ZERO_FLAG = 32;
    static final int CODE_COUNT = 64;

    private static final int CODE_BITS = 6;
    private static final int ORDER_MASK = 31;

    private final Schema schema;
    final int[] drawnLanes;
    final int[] codes;
    private long components;

    public CodeBook(Schema schema) {
        this.schema = schema;
        drawnLanes = Arrays.stream(schema.lanesWhere(field -> field.audience() == Audience.EVERYONE))
                .filter(lane -> lane != Identity.TELEPORTS_LANE)
                .toArray();
        codes = new int[schema.laneCount()];
    }

    /** Writes the codes for the lanes of some components. */
    public void write(BitWriter out, long mask) {
        out.write(mask, schema.components().size());
        for (int lane : drawnLanes) {
            if (schema.hasLane(mask, lane)) {
                out.write(codes[lane], CODE_BITS);
            }
        }
    }

    public void read(BitReader in) {
        components = in.read(schema.components().size());
        for (int lane : drawnLanes) {
            if (schema.hasLane(components, lane)) {
                codes[lane] = in.readInt(CODE_BITS);
            }
        }
    }

    /** Whether the codes that were read last include every lane of these components. */
    public boolean covers(long mask) {
        return (mask & ~components) == 0;
    }

    void writeResidual(BitWriter out, int lane, int unsigned) {
        int code = codes[lane];
        if (code < ZERO_FLAG) {
            out.writeGolomb(unsigned, code);
            return;
        }
        out.writeFlag(unsigned != 0);
        if (unsigned != 0) {
            out.writeGolomb(unsigned - 1, code & ORDER_MASK);
        }
    }

    int readResidual(BitReader in, int lane) {
        int code = codes[lane];
        if (code < ZERO_FLAG) {
            return in.readGolomb(code);
        }
        return in.readFlag() ? in.readGolomb(code & ORDER_MASK) + 1 : 0;
    }

    /** The mean size in a code of the residuals that are {@code length} bits long. */
    static double meanBits(int code, int length) {
        int order = code & ORDER_MASK;
        double golomb = length <= order ? order + 1 : 2 * length - order - 1 + Math.scalb(4.0, order - length);
        if (code < ZERO_FLAG) {
            return golomb;
        }
        return length == 0 ? 1 : 1 + golomb;
    }
}
