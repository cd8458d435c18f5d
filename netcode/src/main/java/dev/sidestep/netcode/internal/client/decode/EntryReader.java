package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.codec.CodeBook;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.DeltaPredictor;
import dev.sidestep.netcode.internal.codec.QuantisedCodec;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleCodec;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.codec.SampleLayouts;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes the entries of a snapshot's packet aside, and applies them only once the whole packet has proved sound. */
final class EntryReader {
    private static final class Entry {
        int handle;
        int kind;
        boolean isResting;
        boolean isLifeEvent;
        int offset;

        // Only for a whole sample.
        long id;
        Role role = Role.INTERPOLATED;
        int player;
        int avatarSerial;

        @Nullable
        SampleLayout layout;
    }

    /** Whether the entries that were applied last held an avatar. */
    boolean hasAvatar;

    private final Cadence cadence;
    private final SampleLayouts layouts;
    private final Replicas replicas;
    private final DeltaPredictor predictor = new DeltaPredictor();
    private Entry[] entries = new Entry[0];
    private int[] samples = new int[1024];
    private int samplesLength;
    private int count;
    private long snapshot;
    private int baselines;

    /** Bit n is set if the snapshot n before this one is among the baselines. */
    private long baselineAges;

    private int newcomers;
    private int newlyPredicted;

    EntryReader(Cadence cadence, SampleLayouts layouts, Replicas replicas) {
        this.cadence = cadence;
        this.layouts = layouts;
        this.replicas = replicas;
    }

    Verdict read(BitReader in, CodeBook book, long number) {
        snapshot = number;
        count = 0;
        samplesLength = 0;
        baselines = Baselines.NONE;
        newcomers = 0;
        newlyPredicted = 0;
        Verdict verdict = Verdict.ACCEPTED;
        for (int handle = 0; verdict == Verdict.ACCEPTED && !in.failed() && in.readFlag(); handle++) {
            handle += in.readCount(SnapshotFormat.MAX_HANDLES);
            verdict = handle < SnapshotFormat.MAX_HANDLES ? readHeaded(in, book, add(handle)) : Verdict.MALFORMED;
            int run = verdict == Verdict.ACCEPTED ? in.readCount(SnapshotFormat.MAX_RUN) : 0;
            for (; run > 0 && verdict == Verdict.ACCEPTED; run--) {
                verdict = readDelta(in, book, add(++handle));
            }
        }
        if (in.failed()) {
            return Verdict.MALFORMED;
        }
        boolean hasRoom = replicas.all.size() + newcomers <= Replicas.MAX_REPLICAS
                && replicas.predicted.size() + newlyPredicted <= 4 * Role.MAX_PREDICTED;
        return verdict == Verdict.ACCEPTED && !hasRoom ? Verdict.IGNORED : verdict;
    }

    private Entry add(int handle) {
        if (count == entries.length) {
            entries = Arrays.copyOf(entries, Math.max(64, 2 * count));
            for (int i = count; i < entries.length; i++) {
                entries[i] = new Entry();
            }
        }
        Entry entry = entries[count++];
        entry.handle = handle;
        entry.kind = SnapshotFormat.SAME_BASELINES;
        entry.isResting = false;
        return entry;
    }

    private Verdict readHeaded(BitReader in, CodeBook book, Entry entry) {
        entry.kind = in.readInt(SnapshotFormat.ENTRY_KIND_BITS);
        if (entry.kind == SnapshotFormat.GONE) {
            entry.isLifeEvent = in.readFlag();
            Replica replica = replicas.withHandle(entry.handle);
            return replica != null && replica.newestSnapshot > snapshot ? Verdict.IGNORED : Verdict.ACCEPTED;
        }
        entry.isResting = in.readFlag();
        if (entry.kind == SnapshotFormat.WHOLE) {
            return readWhole(in, entry);
        }
        if (entry.kind == SnapshotFormat.NEW_BASELINES) {
            baselines = Baselines.read(in);
            baselineAges = Baselines.agesOf(baselines);
            predictor.aim(baselines, replicas.samples, snapshot, 1);
        }
        return readDelta(in, book, entry);
    }

    private Verdict readWhole(BitReader in, Entry entry) {
        entry.id = SnapshotFormat.readId(in);
        entry.role = Role.read(in);
        entry.player = entry.role == Role.CONTROLLED ? in.readCount(Control.MAX_LOCAL_PLAYERS - 1) : 0;
        entry.avatarSerial = entry.role == Role.CONTROLLED ? in.readInt(CommandCodec.SERIAL_BITS) : 0;
        entry.isLifeEvent = in.readFlag();
        long mask = in.read(layouts.schema().components().size());
        if ((mask & Identity.MASK) == 0) {
            return Verdict.MALFORMED;
        }
        Replica replica = replicas.find(entry.id);
        boolean rebinds = replica == null || replica.handle != entry.handle;
        boolean isOvertaken = replicas.lastBoundOrFreed(entry.handle) > snapshot
                || (replica != null && Math.max(replica.newestSnapshot, replica.goneSnapshot) > snapshot);
        if (rebinds && isOvertaken) {
            return Verdict.IGNORED;
        }
        newcomers += replica == null ? 1 : 0;
        newlyPredicted +=
                entry.role.isPredicted() && (rebinds || replica == null || !replica.role.isPredicted()) ? 1 : 0;
        SampleLayout layout = layouts.of(mask, entry.role.audience);
        reserve(entry, layout);
        SampleCodec.readWhole(in, layout, samples, entry.offset);
        return Verdict.ACCEPTED;
    }

    private Verdict readDelta(BitReader in, CodeBook book, Entry entry) {
        if (baselines == Baselines.NONE) {
            return Verdict.MALFORMED;
        }
        // A baseline may have been lost on its way, or replaced by packets that overtook this one.
        Replica replica = replicas.withHandle(entry.handle);
        if (replica != null
                && (baselines & Baselines.FROM_REST) != 0
                && replicas.lastBoundOrFreed(entry.handle) <= snapshot) {
            replica.restUntil(snapshot - Baselines.age(baselines, 0));
        }
        SampleLayout layout = replica == null ? null : replica.layoutOfAll(snapshot, baselineAges);
        if (replica == null || layout == null || replicas.lastBoundOrFreed(entry.handle) > snapshot) {
            return Verdict.IGNORED;
        }
        reserve(entry, layout);
        if (layout.isQuantised()) {
            QuantisedCodec.read(in, book, layout, predictor, replica.offset, samples, entry.offset);
        } else {
            SampleCodec.readExact(in, layout, predictor.newest(), replica.offset, samples, entry.offset);
        }
        return Verdict.ACCEPTED;
    }

    private void reserve(Entry entry, SampleLayout layout) {
        // It mostly is the same, and storing a reference costs the collector work.
        if (entry.layout != layout) {
            entry.layout = layout;
        }
        entry.offset = samplesLength;
        samplesLength += layout.width();
        if (samplesLength > samples.length) {
            samples = Arrays.copyOf(samples, samplesLength * 2);
        }
    }

    /** Applies the entries that were read last, and returns how many changed the state of another entity. */
    int apply(@Nullable SampleObserver observer) {
        hasAvatar = false;
        int updates = 0;
        for (int i = 0; i < count; i++) {
            Entry entry = entries[i];
            if (entry.kind == SnapshotFormat.GONE) {
                replicas.free(entry.handle, entry.isLifeEvent, snapshot);
                continue;
            }
            Replica replica = entry.kind == SnapshotFormat.WHOLE ? bind(entry) : replicas.withHandle(entry.handle);
            SampleLayout layout = entry.layout;
            if (replica == null || layout == null || replicas.lastBoundOrFreed(entry.handle) > snapshot) {
                continue;
            }
            if (replica.role == Role.CONTROLLED) {
                hasAvatar = true;
            } else if (replica.isNews(layout, samples, entry.offset)) {
                updates++;
            }
            replica.store(snapshot, layout, entry.isResting, samples, entry.offset);
            if (observer != null) {
                observer.decoded(replica.id, cadence.tickOf(snapshot), layout, samples, entry.offset);
            }
        }
        return updates;
    }

    private Replica bind(Entry entry) {
        Replica replica = replicas.bind(entry.handle, entry.id, entry.role, entry.isLifeEvent, snapshot);
        if (snapshot > replica.newestSnapshot) {
            replica.player = entry.player;
            replica.avatarSerial = entry.avatarSerial;
        }
        return replica;
    }
}
