package dev.sidestep.netcode.internal.server.snapshot;

import dev.sidestep.netcode.internal.codec.Baselines;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SnapshotFormat;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.SegmentSender;
import dev.sidestep.netcode.internal.server.history.WorldHistory;
import dev.sidestep.netcode.internal.server.interest.HandleTable;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.transport.Transport;

/** Writes one client's snapshot into as many packets as its budget allows: first its events, then the entities it lacks. */
final class SnapshotWriter {
    /** The avatar always ranks first, so one more entry is sent whatever the budget. Otherwise the rest would starve. */
    private static final int MIN_ENTRIES = 2;

    /** Events are reliable and entities are not, so events come first. They leave this share of the budget. */
    private static final double ENTITY_SHARE = 1.0 / 8;

    /** Under a budget so small that most turns are skipped, one packet carries the events of several. */
    private static final int MIN_EVENT_BITS = 128 * Byte.SIZE;

    /** On a link that loses packets, unacknowledged events are repeated at once if they fit this share of the budget. */
    private static final double REPEAT_SHARE = 1.0 / 4;

    /** Room for the length of a run, and for the flags that end a packet. */
    private static final int RESERVED_BITS = 24;

    private static final int PACKET_LIMIT_BITS = Link.MAX_GAME_BITS - RESERVED_BITS;
    static final int PACKET_OVERHEAD_BITS = Link.MAX_HEADER_BITS + Session.OVERHEAD_BYTES * Byte.SIZE;
    private static final int FULL_PACKET_BITS = Transport.MAX_PACKET_BYTES * Byte.SIZE;
    private static final int UNLIMITED = Integer.MAX_VALUE / 2;
    private static final int NO_EVENTS = -1;

    private final WorldHistory history;
    private final CodeBooks books;
    private final SampleEncoder encoder;
    private final OwedEntries owed;
    private final SnapshotPrioritizer prioritizer;

    // The snapshot that is being written.
    private PacketBatch batch = new PacketBatch();
    private BitWriter out = new BitWriter();
    private int firstPart;
    private int headerBits;

    /** What its finished packets take of the budget. */
    private int spentBits;

    // Where its entries begin, for each attempt to go back to.
    private int entriesPart;
    private int entriesBit;
    private int entriesHeaderBits;
    private int entriesSpentBits;

    SnapshotWriter(WorldHistory history, CodeBooks books, int ticksPerSnapshot) {
        this.history = history;
        this.books = books;
        encoder = new SampleEncoder(history, books, ticksPerSnapshot);
        owed = new OwedEntries(history, encoder);
        prioritizer = new SnapshotPrioritizer(history, owed);
    }

    void beginTick() {
        encoder.beginTick();
    }

    /** @param isStudied whether to tune the code book on this snapshot */
    void write(Viewer viewer, PacketBatch into, boolean isStudied) {
        batch = into;
        firstPart = batch.size;
        spentBits = 0;
        owed.collect(viewer);
        if (isStudied && books.tuner(viewer.book.group).wantsSamples()) {
            owed.study(viewer);
        }
        int budgetBits = viewer.budgetBits();
        boolean hasAllEvents = writeEvents(viewer, budgetBits);
        // Events go in whole segments, so they may exceed their share. The entities still get theirs,
        // and the excess comes out of later snapshots' budgets.
        int withEntitiesBits = Math.min(usedBits() + (int) (budgetBits * ENTITY_SHARE), spentBits + FULL_PACKET_BITS);
        writeEntriesThatFit(viewer, hasAllEvents ? budgetBits : Math.max(budgetBits, withEntitiesBits));
        endPacket(SnapshotFormat.MAX_HANDLES, true);
        out.writeFlag(prioritizer.chosenCount == owed.size);
        if (prioritizer.chosenCount < owed.size) {
            out.writeFlag(prioritizer.hasAllPredicted);
        }
        markSent(viewer);
        viewer.packetCount = batch.size - firstPart;
        viewer.wantedMore = !hasAllEvents || prioritizer.chosenCount < owed.size;
    }

    /** Begins the packets, and returns whether every event that is due found room. */
    private boolean writeEvents(Viewer viewer, int budgetBits) {
        SegmentSender segments = viewer.events.segments;
        if (!viewer.trustsDelivery && segments.unackedBytes() * Byte.SIZE <= REPEAT_SHARE * budgetBits) {
            segments.repeatAll();
        }
        int eventBits = (int) (budgetBits * (1 - ENTITY_SHARE));
        beginPacket(viewer, eventBits);
        while (segments.hasDue()
                && budgetBits - spentBits > FULL_PACKET_BITS
                && eventBits - usedBits() > MIN_EVENT_BITS) {
            endPacket(0, false);
            beginPacket(viewer, eventBits);
        }
        entriesPart = batch.size - 1;
        entriesBit = out.sizeBits();
        entriesHeaderBits = headerBits;
        entriesSpentBits = spentBits;
        return !segments.hasDue();
    }

    private void writeEntriesThatFit(Viewer viewer, int budgetBits) {
        prioritizer.chooseAll();
        int guess = writeChosen(viewer, budgetBits);
        if (guess == owed.size) {
            return;
        }
        prioritizer.beginRanking(viewer.interest);
        // An entry's size depends on its neighbours, so the number that fits is found by trying.
        int fits = 0;
        for (int tooMany = owed.size; tooMany - fits > 1 + fits / 32; ) {
            int count = Math.max(fits + 1, Math.min(tooMany - 1, guess));
            prioritizer.chooseBest(count, viewer.interest.handles);
            int written = writeChosen(viewer, budgetBits);
            if (written == count) {
                fits = count;
                guess = Math.max(count + count / 32, (int) ((long) count * budgetBits / usedBits()));
            } else {
                tooMany = count;
                guess = written;
            }
        }
        prioritizer.chooseBest(Math.max(fits, Math.min(MIN_ENTRIES, owed.size)), viewer.interest.handles);
        writeChosen(viewer, UNLIMITED);
    }

    /** Writes the chosen entries in place of the last attempt's, and returns how many fit before the budget ran out. */
    private int writeChosen(Viewer viewer, int budgetBits) {
        batch.size = entriesPart + 1;
        out = batch.get(entriesPart).out;
        out.truncate(entriesBit);
        headerBits = entriesHeaderBits;
        spentBits = entriesSpentBits;
        int nextHandle = 0;
        int baselines = Baselines.NONE;
        for (int next = 0; next < prioritizer.chosenCount; ) {
            int entry = prioritizer.chosen[next];
            int startBit = out.sizeBits();
            owed.encode(entry, viewer);
            writeHead(viewer, entry, nextHandle, baselines);
            encoder.append(owed.codes[entry], out);
            // An entry that is too large even for an empty packet stays, and the link sends that in fragments.
            if (out.sizeBits() > PACKET_LIMIT_BITS && startBit > headerBits) {
                out.truncate(startBit);
                endPacket(owed.handles[entry], false);
                beginPacket(viewer, NO_EVENTS);
                nextHandle = 0;
                baselines = Baselines.NONE;
                continue;
            }
            if (usedBits() > budgetBits) {
                return next;
            }
            int entryBaselines = owed.forms[entry] & OwedEntries.BASELINES_MASK;
            baselines = entryBaselines == Baselines.NONE ? baselines : entryBaselines;
            next = writeRun(viewer, next + 1, baselines, roomBits(budgetBits));
            nextHandle = owed.handles[prioritizer.chosen[next - 1]] + 1;
        }
        return prioritizer.chosenCount;
    }

    private void writeHead(Viewer viewer, int entry, int nextHandle, int lastBaselines) {
        HandleTable handles = viewer.interest.handles;
        int handle = owed.handles[entry];
        int form = owed.forms[entry];
        int baselines = form & OwedEntries.BASELINES_MASK;
        out.writeFlag(true);
        out.writeCount(handle - nextHandle);
        if (form == OwedEntries.GONE) {
            out.write(SnapshotFormat.GONE, SnapshotFormat.ENTRY_KIND_BITS);
            out.writeFlag(handles.isLifeEvent(handle));
            return;
        }
        int kind = baselines == Baselines.NONE
                ? SnapshotFormat.WHOLE
                : baselines == lastBaselines ? SnapshotFormat.SAME_BASELINES : SnapshotFormat.NEW_BASELINES;
        out.write(kind, SnapshotFormat.ENTRY_KIND_BITS);
        out.writeFlag((form & OwedEntries.RESTING) != 0);
        if (kind == SnapshotFormat.NEW_BASELINES) {
            Baselines.write(out, baselines);
        } else if (kind == SnapshotFormat.WHOLE) {
            long id = history.entities.get(handles.entity(handle)).id;
            SnapshotFormat.writeId(out, id);
            out.write(handles.role(handle).code, Role.BITS);
            if (handles.role(handle) == Role.CONTROLLED) {
                int player = viewer.interest.choices.playerOf(id);
                out.writeCount(player);
                out.write(viewer.interest.choices.avatarSerial(player), CommandCodec.SERIAL_BITS);
            }
            out.writeFlag(handles.isLifeEvent(handle));
        }
    }

    /**
     * Writes the entries of the usual sort that follow, which need no head: with the next handle, moving, and on the same
     * baselines. Returns the index of the first chosen entry after them.
     */
    private int writeRun(Viewer viewer, int start, int baselines, int limitBits) {
        int[] chosen = prioritizer.chosen;
        int[] handles = owed.handles;
        int[] forms = owed.forms;
        long[] codes = owed.codes;
        int last =
                baselines == Baselines.NONE ? start : Math.min(prioritizer.chosenCount, start + SnapshotFormat.MAX_RUN);
        int handleLessIndex = handles[chosen[start - 1]] + 1 - start;
        int end = start;
        for (int roomBits = limitBits - out.sizeBits();
                end < last && handles[chosen[end]] == handleLessIndex + end;
                end++) {
            int entry = chosen[end];
            if (codes[entry] == SampleEncoder.NOT_ENCODED) {
                owed.encode(entry, viewer);
            }
            roomBits -= SampleEncoder.lengthBits(codes[entry]);
            if (forms[entry] != baselines || roomBits < 0) {
                break;
            }
        }
        out.writeCount(end - start);
        encoder.append(codes, chosen, start, end, out);
        return end;
    }

    /** @param eventBits how much of the whole snapshot events may take, or {@link #NO_EVENTS} */
    private void beginPacket(Viewer viewer, int eventBits) {
        PacketBatch.Part part = batch.add();
        out = part.out.clear();
        viewer.writeHeader(out, batch.size - 1 - firstPart);
        viewer.book.write(out, books.tuner(viewer.book.group), viewer.log.newestAckedAge);
        headerBits = out.sizeBits() + 1;
        part.segmentNote = SegmentSender.NO_SEGMENTS;
        if (eventBits == NO_EVENTS) {
            out.writeFlag(false);
        } else {
            int wantedBits = Math.max(MIN_EVENT_BITS, roomBits(eventBits));
            part.segmentNote = viewer.events.segments.write(out, wantedBits, PACKET_LIMIT_BITS);
        }
    }

    private void endPacket(int toHandle, boolean isLast) {
        batch.get(batch.size - 1).toHandle = toHandle;
        out.writeFlag(false);
        out.writeFlag(isLast);
        spentBits += out.sizeBits() + PACKET_OVERHEAD_BITS;
    }

    private int usedBits() {
        return spentBits + out.sizeBits() + RESERVED_BITS + PACKET_OVERHEAD_BITS;
    }

    /** How large the current packet may grow. */
    private int roomBits(int budgetBits) {
        return Math.min(PACKET_LIMIT_BITS, budgetBits - spentBits - RESERVED_BITS - PACKET_OVERHEAD_BITS);
    }

    private void markSent(Viewer viewer) {
        HandleTable handles = viewer.interest.handles;
        int[] chosen = prioritizer.chosen;
        for (int i = 0; i < prioritizer.chosenCount; ) {
            int word = owed.handles[chosen[i]] / Long.SIZE;
            long sent = 0;
            long finals = 0;
            for (; i < prioritizer.chosenCount && owed.handles[chosen[i]] / Long.SIZE == word; i++) {
                int handle = owed.handles[chosen[i]];
                int form = owed.forms[chosen[i]];
                sent |= 1L << handle;
                if (form != viewer.usualBaselines || form == Baselines.NONE) {
                    finals |= (form & ~OwedEntries.BASELINES_MASK) == 0 ? 0 : 1L << handle;
                    handles.markSent(handle);
                }
            }
            viewer.log.markSent(word, sent, finals);
        }
        if (prioritizer.chosenCount < owed.size || viewer.longestWaitSnapshots > 0) {
            viewer.longestWaitSnapshots = prioritizer.countWaits(handles);
        }
    }
}
