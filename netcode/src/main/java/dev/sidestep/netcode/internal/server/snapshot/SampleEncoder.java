package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.CodeBook;
import dev.sidestep.netcode.internal.codec.DeltaPredictor;
import dev.sidestep.netcode.internal.codec.QuantisedCodec;
import dev.sidestep.netcode.internal.codec.SampleCodec;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.server.history.EntityRegistry;
import dev.sidestep.netcode.internal.server.history.ReplicatedEntity;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the latest tick's samples, for one thread. Clients with like round trips have the same baselines, so an entity is
 * encoded once for all of them, and each packet only appends the bits.
 *
 * <p>An encoding is named by a long, its <em>code</em>. Most fit in it whole, above their length. A longer one is kept here,
 * and its code is negative and says where.
 */
final class SampleEncoder {
    static final long NOT_ENCODED = -1;

    private static final int SHORT_LENGTH_BITS = 7;
    private static final int MAX_SHORT_BITS = Long.SIZE - 1 - SHORT_LENGTH_BITS;
    private static final int LONG_LENGTH_BITS = 24;

    private final WorldHistory history;
    private final CodeBooks books;
    private final int ticksPerSnapshot;
    private final DeltaPredictor predictor = new DeltaPredictor();
    private final BitWriter scratch = new BitWriter();

    /** One for each set of baselines in use. With a limit, a client's bytes would depend on who shared its thread. */
    private long[][] tables = new long[0][];

    private int[] tableKeys = new int[0];
    private int tableCount;
    private long[] longCodes = new long[256];
    private int longCodesLength;
    private int aimedBaselines;
    private int group;

    SampleEncoder(WorldHistory history, CodeBooks books, int ticksPerSnapshot) {
        this.history = history;
        this.books = books;
        this.ticksPerSnapshot = ticksPerSnapshot;
    }

    void beginTick() {
        tableCount = 0;
        longCodesLength = 0;
        aimedBaselines = Baselines.NONE;
    }

    void beginClient(int bookGroup) {
        group = bookGroup;
    }

    /**
     * The codes that have been made on these baselines in the current client's book, by entity index, for the caller to add to.
     * Null if the baselines have a gap, which comes from one client's loss and is not shared.
     */
    long @Nullable [] sharedCodes(int baselines) {
        int key = baselines == Baselines.NONE ? 0 : baselines * CodeBooks.GROUPS + group;
        for (int table = 0; table < tableCount; table++) {
            if (tableKeys[table] == key) {
                return tables[table];
            }
        }
        if (Baselines.hasGap(baselines)) {
            return null;
        }
        if (tableCount == tables.length) {
            tableKeys = Arrays.copyOf(tableKeys, tableCount + 1);
            tables = Arrays.copyOf(tables, tableCount + 1);
            tables[tableCount] = new long[0];
        }
        int indexLimit = history.entities.indexLimit();
        if (tables[tableCount].length < indexLimit) {
            tables[tableCount] = new long[EntityRegistry.roomFor(indexLimit)];
        }
        Arrays.fill(tables[tableCount], 0, indexLimit, NOT_ENCODED);
        tableKeys[tableCount] = key;
        return tables[tableCount++];
    }

    /** An entity's quantised sample: a delta, or whole for no baselines. It is encoded unless {@code shared} has it. */
    long quantised(int entity, int baselines, long @Nullable [] shared) {
        long code = shared == null ? NOT_ENCODED : shared[entity];
        if (code == NOT_ENCODED) {
            code = encode(history.entities.get(entity), baselines);
            if (shared != null) {
                shared[entity] = code;
            }
        }
        return code;
    }

    private long encode(ReplicatedEntity entity, int baselines) {
        if (baselines == Baselines.NONE) {
            return whole(entity, layoutOf(entity), history.samples.at(history.tick()), entity.offset);
        }
        aim(baselines);
        int[] samples = history.samples.at(history.tick());
        CodeBook book = books.tuner(group).book();
        QuantisedCodec.write(scratch.clear(), book, layoutOf(entity), samples, entity.offset, predictor);
        return keep();
    }

    long whole(ReplicatedEntity entity, SampleLayout layout, int[] values, int offset) {
        scratch.clear().write(layout.mask, history.schema.components().size());
        SampleCodec.writeWhole(scratch, layout, entity.teleports, values, offset);
        return keep();
    }

    long exactDelta(ExactHistory exact, int snapshot, int baselines) {
        int baseline = exact.offsetOf(snapshot - Baselines.age(baselines, 0));
        SampleCodec.writeExact(scratch.clear(), exact.layout, exact.values, exact.offsetOf(snapshot), baseline);
        return keep();
    }

    /** Shows a sample to the current client's tuner. Only one thread does so in a tick. */
    void study(ReplicatedEntity entity, int baselines) {
        aim(baselines);
        books.tuner(group).study(layoutOf(entity), history.samples.at(history.tick()), entity.offset, predictor);
    }

    static int lengthBits(long code) {
        return (int) code & ((1 << (code >= 0 ? SHORT_LENGTH_BITS : LONG_LENGTH_BITS)) - 1);
    }

    /** Appends the chosen ones of some codes. */
    void append(long[] codes, int[] chosen, int from, int to, BitWriter out) {
        for (int next = from; next < to; next++) {
            next = out.appendEach(codes, chosen, next, to, SHORT_LENGTH_BITS);
            if (next < to) {
                append(codes[chosen[next]], out);
            }
        }
    }

    void append(long code, BitWriter out) {
        if (code >= 0) {
            out.append(code >>> SHORT_LENGTH_BITS, lengthBits(code));
            return;
        }
        int word = (int) (code >>> LONG_LENGTH_BITS);
        for (int left = lengthBits(code); left > 0; left -= Long.SIZE) {
            out.append(longCodes[word++], Math.min(Long.SIZE, left));
        }
    }

    private long keep() {
        int lengthBits = scratch.sizeBits();
        if (lengthBits <= MAX_SHORT_BITS) {
            return scratch.word(0) << SHORT_LENGTH_BITS | lengthBits;
        }
        int words = (lengthBits + Long.SIZE - 1) / Long.SIZE;
        if (longCodesLength + words > longCodes.length) {
            longCodes = Arrays.copyOf(longCodes, 2 * (longCodesLength + words));
        }
        long code = Long.MIN_VALUE | (long) longCodesLength << LONG_LENGTH_BITS | lengthBits;
        for (int word = 0; word < words; word++) {
            longCodes[longCodesLength++] = scratch.word(word);
        }
        return code;
    }

    private void aim(int baselines) {
        if (baselines != aimedBaselines) {
            aimedBaselines = baselines;
            predictor.aim(baselines, history.samples, history.tick(), ticksPerSnapshot);
        }
    }

    private static SampleLayout layoutOf(ReplicatedEntity entity) {
        return Objects.requireNonNull(entity.layout);
    }
}
