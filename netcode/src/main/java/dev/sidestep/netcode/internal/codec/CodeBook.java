package dev.sidestep.netcode.internal.codec;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * How each drawn lane is written. A <em>silent</em> lane takes no bits, and so cannot change in a delta. Any other has a
 * <em>rule</em> for each of its {@link DeltaPredictor} contexts: a guesser, and an exponential Golomb code of some order for what
 * the guess misses by, with or without a leading bit that says "nothing".
 */
public final class CodeBook {
    /** A client keeps this many books, so that a packet that was overtaken still finds its own. */
    public static final int CACHE_BITS = 2;

    static final int ZERO_FLAG = 32;
    static final int CODE_BITS = 6;
    static final int CODES = 1 << CODE_BITS;

    // These keep a book below 360 bytes in any game. A lane past the first limit has only one context.
    // A lane past the second is not tuned at all.
    private static final int MAX_CURVED_LANES = 24;
    private static final int MAX_TUNED_LANES = 128;

    private static final int ORDER_MASK = ZERO_FLAG - 1;
    /** The code of a residual of this many bits fits one word. */
    private static final int SHORT_RESIDUAL_BITS = 28;

    private static final int RULE_BITS = DeltaPredictor.GUESSER_BITS + CODE_BITS;
    private static final int FIRST_RULE = rule(DeltaPredictor.STRAIGHT, ZERO_FLAG | 3);

    /** The lanes that the book speaks of. */
    final int[] tunedLanes;

    // By lane.
    final boolean[] silent;
    final boolean[] curved;

    /** By lane and context. */
    final int[] rules;

    /** Changes whenever the book does. */
    int edition;

    public CodeBook(Schema schema) {
        tunedLanes = Arrays.stream(schema.lanesWhere(field -> field.audience() == Audience.EVERYONE))
                .filter(lane -> lane != Identity.TELEPORTS_LANE)
                .limit(MAX_TUNED_LANES)
                .toArray();
        silent = new boolean[schema.laneCount()];
        curved = new boolean[schema.laneCount()];
        Arrays.stream(tunedLanes)
                .filter(lane -> schema.field(lane).blends())
                .limit(MAX_CURVED_LANES)
                .forEach(lane -> curved[lane] = true);
        rules = new int[schema.laneCount() * DeltaPredictor.CONTEXTS];
        Arrays.fill(rules, FIRST_RULE);
    }

    int contextCount(int lane) {
        return curved[lane] ? DeltaPredictor.CONTEXTS : 1;
    }

    public void write(BitWriter out) {
        for (int lane : tunedLanes) {
            out.writeFlag(silent[lane]);
            for (int context = 0; !silent[lane] && context < contextCount(lane); context++) {
                out.write(rules[lane * DeltaPredictor.CONTEXTS + context], RULE_BITS);
            }
        }
    }

    public void read(BitReader in) {
        edition++;
        for (int lane : tunedLanes) {
            silent[lane] = in.readFlag();
            for (int context = 0; !silent[lane] && context < contextCount(lane); context++) {
                rules[lane * DeltaPredictor.CONTEXTS + context] = in.readInt(RULE_BITS);
            }
        }
    }

    void copyFrom(CodeBook other) {
        edition++;
        System.arraycopy(other.silent, 0, silent, 0, silent.length);
        System.arraycopy(other.rules, 0, rules, 0, rules.length);
    }

    static int rule(int guesser, int code) {
        return (guesser << CODE_BITS) | code;
    }

    static int guesserOf(int rule) {
        return rule >>> CODE_BITS;
    }

    static void writeResidual(BitWriter out, int rule, int unsigned) {
        int flagBits = flagBitsOf(rule);
        if (unsigned >>> SHORT_RESIDUAL_BITS != 0 || (rule & ORDER_MASK) > SHORT_RESIDUAL_BITS) {
            out.write(unsigned == 0 ? 0 : 1, flagBits);
            if (unsigned != 0 || flagBits == 0) {
                out.writeGolomb(unsigned - flagBits, rule & ORDER_MASK);
            }
            return;
        }
        // The same code without a branch, since whether a residual is zero is as good as random.
        int isCoded = (-unsigned >> (Integer.SIZE - 1)) | (flagBits - 1);
        long shifted = ((unsigned - flagBits) & isCoded) + (1L << (rule & ORDER_MASK));
        int tailBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(shifted);
        int zeros = tailBits - (rule & ORDER_MASK);
        long code = ((shifted ^ (1L << tailBits)) << 1 | 1) << zeros;
        out.append((code << flagBits | flagBits) & isCoded, flagBits + ((zeros + 1 + tailBits) & isCoded));
    }

    static int readResidual(BitReader in, int rule) {
        int flagBits = flagBitsOf(rule);
        return flagBits == 1 && !in.readFlag() ? 0 : in.readGolomb(rule & ORDER_MASK) + flagBits;
    }

    /**
     * Decodes the residual that starts these bits, without a branch. Returns it in the high half, and the length of its code in
     * the low. The residual is right only if the code lies within the bits that were given.
     */
    static long decodeResidual(long bits, int rule) {
        int flagBits = flagBitsOf(rule);
        int order = rule & ORDER_MASK;
        // All ones, unless the rule has a flag and that says "nothing".
        long isCoded = -(bits & 1) | (flagBits - 1);
        long code = bits >>> flagBits;
        int zeros = Long.numberOfTrailingZeros(code);
        long top = 1L << (zeros + order);
        long residual = top + ((code >>> zeros >>> 1) & (top - 1)) - (1L << order) + flagBits;
        return flagBits + (((residual << Integer.SIZE) + 2L * zeros + 1 + order) & isCoded);
    }

    private static int flagBitsOf(int rule) {
        return (rule >>> (CODE_BITS - 1)) & 1;
    }

    /** The mean size under a rule of the residuals that are {@code length} bits long. */
    static double meanBits(int rule, int length) {
        int order = rule & ORDER_MASK;
        double golomb = length <= order ? order + 1 : 2 * length - order - 1 + 4.0 / (1L << (length - order));
        if ((rule & ZERO_FLAG) == 0) {
            return golomb;
        }
        // Less one, the smallest residual of each length is a bit shorter. That matters only for the shortest.
        return length == 0 ? 1 : length == 1 ? 2 + order : 1 + golomb;
    }
}
