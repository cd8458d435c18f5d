package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * How each drawn lane is written. A <em>silent</em> lane takes no bits, and so cannot change in a delta. Any other has a
 * <em>rule</em> for each of its {@link Curve} contexts: a guesser, and an exponential Golomb code of some order for what
 * the guess misses by, with or without a leading bit that says "nothing".
 */
public final class CodeBook {
    /** A client keeps this many books, so that a packet that was overtaken still finds its own. */
    public static final int SHELF_BITS = 2;

    static final int ZERO_FLAG = 32;
    static final int CODE_BITS = 6;
    static final int CODES = 1 << CODE_BITS;

    // These two keep a book below 360 bytes in any game. Lanes past them have one context, and then the first rule.
    private static final int MAX_CURVED_LANES = 24;
    private static final int MAX_TUNED_LANES = 128;

    private static final int ORDER_MASK = ZERO_FLAG - 1;
    private static final int RULE_BITS = Curve.GUESSER_BITS + CODE_BITS;
    private static final int FIRST_RULE = rule(Curve.STRAIGHT, ZERO_FLAG | 3);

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
        rules = new int[schema.laneCount() * Curve.CONTEXTS];
        Arrays.fill(rules, FIRST_RULE);
    }

    int contextCount(int lane) {
        return curved[lane] ? Curve.CONTEXTS : 1;
    }

    public void write(BitWriter out) {
        for (int lane : tunedLanes) {
            out.writeFlag(silent[lane]);
            for (int context = 0; !silent[lane] && context < contextCount(lane); context++) {
                out.write(rules[lane * Curve.CONTEXTS + context], RULE_BITS);
            }
        }
    }

    public void read(BitReader in) {
        edition++;
        for (int lane : tunedLanes) {
            silent[lane] = in.readFlag();
            for (int context = 0; !silent[lane] && context < contextCount(lane); context++) {
                rules[lane * Curve.CONTEXTS + context] = in.readInt(RULE_BITS);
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
        if ((rule & ZERO_FLAG) == 0) {
            out.writeGolomb(unsigned, rule & ORDER_MASK);
            return;
        }
        out.writeFlag(unsigned != 0);
        if (unsigned != 0) {
            out.writeGolomb(unsigned - 1, rule & ORDER_MASK);
        }
    }

    static int readResidual(BitReader in, int rule) {
        int flagBits = (rule / ZERO_FLAG) & 1;
        return flagBits == 1 && !in.readFlag() ? 0 : in.readGolomb(rule & ORDER_MASK) + flagBits;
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
