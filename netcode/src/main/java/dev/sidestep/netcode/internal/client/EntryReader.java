package dev.sidestep.netcode.internal.client;

import static dev.sidestep.netcode.internal.snapshot.SnapshotFormat.MAX_SLOTS;

import dev.sidestep.ecs.internal.Identity;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.snapshot.Baselines;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.CodeBook;
import dev.sidestep.netcode.internal.snapshot.Curve;
import dev.sidestep.netcode.internal.snapshot.DrawnCodec;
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
    private final BookShelf shelf;
    private final Curve curve = new Curve();
    private final DrawnCodec drawn = new DrawnCodec();
    private final List<Entry> entries = new ArrayList<>();
    private int[] samples = new int[1024];
    private int samplesLength;
    private int count;
    private long frame;
    private int baselines;
    private int leftInRun;
    private int newcomers;
    private int newlyPredicted;

    EntryReader(Cadence cadence, Shapes shapes, Replicas replicas) {
        this.cadence = cadence;
        this.shapes = shapes;
        this.replicas = replicas;
        shelf = new BookShelf(shapes.schema());
    }

    Verdict read(BitReader in, long snapshotFrame) {
        frame = snapshotFrame;
        samplesLength = 0;
        baselines = Baselines.NONE;
        leftInRun = 0;
        newcomers = 0;
        newlyPredicted = 0;
        CodeBook book = shelf.read(in, frame);
        if (book == null) {
            return in.failed() ? Verdict.MALFORMED : Verdict.IGNORED;
        }
        count = in.readGolomb(SnapshotFormat.ENTRY_COUNT_ORDER, MAX_SLOTS);
        for (int i = 0, nextSlot = 0; i < count; i++) {
            if (i == entries.size()) {
                entries.add(new Entry());
            }
            Entry entry = entries.get(i);
            Verdict verdict = readEntry(in, book, entry, nextSlot);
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

    private Verdict readEntry(BitReader in, CodeBook book, Entry entry, int nextSlot) {
        boolean hasHead = leftInRun == 0;
        entry.slot = hasHead ? nextSlot + in.readCount(MAX_SLOTS) : nextSlot;
        leftInRun = hasHead ? in.readCount(MAX_SLOTS) : leftInRun - 1;
        entry.kind = hasHead ? in.readInt(SnapshotFormat.ENTRY_KIND_BITS) : SnapshotFormat.SAME_BASELINES;
        entry.isResting = hasHead && in.readFlag();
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
            baselines = Baselines.read(in);
            curve.setAges(baselines);
        }
        return baselines == Baselines.NONE ? Verdict.MALFORMED : readDelta(in, book, entry);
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

    private Verdict readDelta(BitReader in, CodeBook book, Entry entry) {
        Replica replica = replicas.inSlot(entry.slot);
        if (replica == null) {
            return Verdict.IGNORED;
        }
        int newest = findBaseline(replica, 0, Replica.ABSENT);
        int middle = findBaseline(replica, 1, newest);
        int oldest = findBaseline(replica, 2, middle);
        // A packet that was overtaken may refer to what later ones have since replaced.
        if (newest == Replica.ABSENT || middle == Replica.ABSENT || oldest == Replica.ABSENT) {
            return Verdict.IGNORED;
        }
        Shape shape = replica.shape(newest);
        if (!shape.isSameAs(replica.shape(middle)) || !shape.isSameAs(replica.shape(oldest))) {
            return Verdict.MALFORMED;
        }
        reserve(entry, shape);
        curve.newest = replica.offset(newest);
        curve.middle = replica.offset(middle);
        curve.oldest = replica.offset(oldest);
        if (shape.isQuantised()) {
            boolean isSound = drawn.read(in, book, shape, replica.values, curve, samples, entry.offset);
            return isSound ? Verdict.ACCEPTED : Verdict.MALFORMED;
        }
        SampleCodec.readExact(in, shape, replica.values, curve.newest, samples, entry.offset);
        return shape.allows(samples, entry.offset) ? Verdict.ACCEPTED : Verdict.MALFORMED;
    }

    private int findBaseline(Replica replica, int index, int ifMissing) {
        int age = Baselines.age(baselines, index);
        return age == 0 ? ifMissing : replica.find(frame - age);
    }

    private void reserve(Entry entry, Shape shape) {
        // It mostly is the same, and storing a reference costs the collector work.
        if (entry.shape != shape) {
            entry.shape = shape;
        }
        entry.offset = samplesLength;
        samplesLength += shape.width();
        if (samplesLength > samples.length) {
            samples = Arrays.copyOf(samples, samplesLength * 2);
        }
    }

    /** Applies the entries that were read last, and returns how many changed the state of another entity. */
    int apply(@Nullable SampleObserver observer) {
        shelf.keep(frame);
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
