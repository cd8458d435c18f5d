package dev.sidestep.netcode.internal.client;

import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.AGE_BITS;
import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.MAX_SLOTS;

import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.CodeBook;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.SampleCodec;
import dev.sidestep.netcode.internal.snapshot.Shape;
import dev.sidestep.netcode.internal.snapshot.Shapes;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the entries of a snapshot aside, and applies them only once the whole packet has proved sound. */
final class EntryReader {
    private static final class Entry {
        int slot;
        int kind;
        long id;
        Role role = Role.DRAWN;
        boolean isLifeEvent;
        boolean isResting;
        int offset;

        @Nullable
        Shape shape;
    }

    private final Cadence cadence;
    private final Shapes shapes;
    private final Replicas replicas;
    private final CodeBook codes;
    private final List<Entry> entries = new ArrayList<>();
    private int[] samples = new int[1024];
    private int samplesLength;
    private int count;
    private long frame;
    private int newerAge;
    private int olderAge;
    private int trend;
    private int newcomers;
    private int newlyPredicted;

    EntryReader(Cadence cadence, Shapes shapes, Replicas replicas) {
        this.cadence = cadence;
        this.shapes = shapes;
        this.replicas = replicas;
        codes = new CodeBook(shapes.schema());
    }

    Verdict read(BitReader in, long snapshotFrame) {
        frame = snapshotFrame;
        samplesLength = 0;
        newerAge = 0;
        newcomers = 0;
        newlyPredicted = 0;
        codes.read(in);
        count = in.readGolomb(SnapshotFormat.ENTRY_COUNT_ORDER, Math.min(MAX_SLOTS, in.remainingBits()));
        for (int i = 0, nextSlot = 0; i < count; i++) {
            if (i == entries.size()) {
                entries.add(new Entry());
            }
            Entry entry = entries.get(i);
            Verdict verdict = readEntry(in, entry, nextSlot);
            if (in.failed()) {
                return Verdict.MALFORMED;
            }
            if (verdict != Verdict.ACCEPTED) {
                return verdict;
            }
            nextSlot = entry.slot + 1;
        }
        boolean hasRoom = replicas.all.size() + newcomers <= Replicas.MAX_REPLICAS
                && replicas.predicted.size() + newlyPredicted <= 2 * Role.MAX_PREDICTED;
        return hasRoom ? Verdict.ACCEPTED : Verdict.IGNORED;
    }

    private Verdict readEntry(BitReader in, Entry entry, int nextSlot) {
        boolean isUsual = in.readFlag();
        entry.slot = isUsual ? nextSlot : nextSlot + in.readCount(MAX_SLOTS);
        entry.kind = isUsual ? SnapshotFormat.SAME_BASELINES : in.readInt(SnapshotFormat.ENTRY_KIND_BITS);
        entry.isResting = !isUsual && in.readFlag();
        if (entry.slot >= MAX_SLOTS) {
            return Verdict.MALFORMED;
        }
        if (entry.kind == SnapshotFormat.GONE) {
            entry.isLifeEvent = entry.isResting;
            Replica replica = replicas.inSlot(entry.slot);
            return replica != null && replica.newestFrame > frame ? Verdict.IGNORED : Verdict.ACCEPTED;
        }
        if (entry.kind == SnapshotFormat.FULL) {
            return readFull(in, entry);
        }
        if (entry.kind == SnapshotFormat.NEW_BASELINES) {
            newerAge = in.readInt(AGE_BITS);
            olderAge = in.readInt(AGE_BITS);
            if (olderAge != 0 && olderAge <= newerAge) {
                return Verdict.MALFORMED;
            }
            trend = SampleCodec.trend(newerAge, olderAge);
        }
        return newerAge == 0 ? Verdict.MALFORMED : readDelta(in, entry);
    }

    private Verdict readFull(BitReader in, Entry entry) {
        entry.id = SnapshotFormat.readId(in);
        entry.role = SnapshotFormat.readRole(in);
        entry.isLifeEvent = in.readFlag();
        long mask = in.read(shapes.schema().components().size());
        if ((mask & Identity.MASK) == 0) {
            return Verdict.MALFORMED;
        }
        Replica replica = replicas.find(entry.id);
        boolean rebinds = replica == null || replica.slot != entry.slot;
        boolean isOvertaken = replicas.slotFrame(entry.slot) > frame
                || (replica != null && Math.max(replica.newestFrame, replica.goneFrame) > frame);
        if (rebinds && isOvertaken) {
            return Verdict.IGNORED;
        }
        newcomers += replica == null ? 1 : 0;
        newlyPredicted +=
                entry.role.isPredicted() && (rebinds || replica == null || !replica.role.isPredicted()) ? 1 : 0;
        Shape shape = shapes.of(mask, entry.role.circle);
        if (shape.width() > Shape.MAX_WIDTH) {
            return Verdict.MALFORMED;
        }
        reserve(entry, shape);
        SampleCodec.readFull(in, shape, samples, entry.offset);
        return shape.allows(samples, entry.offset) ? Verdict.ACCEPTED : Verdict.MALFORMED;
    }

    private Verdict readDelta(BitReader in, Entry entry) {
        Replica replica = replicas.inSlot(entry.slot);
        int newer = replica == null ? Replica.ABSENT : replica.find(frame - newerAge);
        int older = replica == null || olderAge == 0 ? newer : replica.find(frame - olderAge);
        // A packet that was overtaken may refer to what later ones have since replaced.
        if (replica == null || newer == Replica.ABSENT || older == Replica.ABSENT) {
            return Verdict.IGNORED;
        }
        Shape shape = replica.shape(newer);
        if (!shape.isSameAs(replica.shape(older)) || (shape.isQuantised() && !codes.covers(shape.mask))) {
            return Verdict.MALFORMED;
        }
        reserve(entry, shape);
        int baseline = replica.offset(newer);
        if (shape.isQuantised()) {
            SampleCodec.readDrawn(
                    in, codes, shape, replica.values, baseline, replica.offset(older), trend, samples, entry.offset);
        } else {
            SampleCodec.readExact(in, shape, replica.values, baseline, samples, entry.offset);
        }
        return shape.allows(samples, entry.offset) ? Verdict.ACCEPTED : Verdict.MALFORMED;
    }

    private void reserve(Entry entry, Shape shape) {
        entry.shape = shape;
        entry.offset = samplesLength;
        samplesLength += shape.width();
        if (samplesLength > samples.length) {
            samples = Arrays.copyOf(samples, samplesLength * 2);
        }
    }

    /** Applies the entries that were read last, and returns how many changed the state of another entity. */
    int apply(@Nullable SampleObserver observer) {
        int updates = 0;
        for (int i = 0; i < count; i++) {
            Entry entry = entries.get(i);
            if (entry.kind == SnapshotFormat.GONE) {
                replicas.free(entry.slot, entry.isLifeEvent, frame);
                continue;
            }
            Replica replica = entry.kind == SnapshotFormat.FULL
                    ? replicas.bind(entry.slot, entry.id, entry.role, entry.isLifeEvent, frame)
                    : replicas.inSlot(entry.slot);
            Shape shape = entry.shape;
            if (replica == null || shape == null) {
                continue;
            }
            if (replica.role != Role.CONTROLLED && replica.isNews(shape, samples, entry.offset)) {
                updates++;
            }
            replica.store(frame, shape, entry.isResting, samples, entry.offset);
            if (observer != null) {
                observer.decoded(replica.id, cadence.tickOf(frame), shape, samples, entry.offset);
            }
        }
        return updates;
    }
}
