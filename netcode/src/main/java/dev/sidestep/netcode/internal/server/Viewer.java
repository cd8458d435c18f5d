package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.ecs.internal.Slots;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.snapshot.SnapshotFormat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One client's view of a cell, as the server knows it. Its size follows what the client sees, not the world. */
public final class Viewer {
    /** A game's own say in what a client sees. */
    public interface Filter {
        boolean maySee(long entity, boolean isNear);
    }

    /** What the game has chosen for a client. It outlives a reconnect, which the view itself does not. */
    public static final class Choices {
        public long avatar;

        /** The entity from which distance is measured, or 0 for the avatar. */
        public long focus;

        public boolean simulatesRemotes;
        public int bytesPerSecond;
    }

    /** A client's own entities must not wait behind scenery. */
    private static final int SLOTS_KEPT_FOR_OWN = 96;

    /** So that they lie side by side in memory, and a view that changes in size seldom allocates. */
    private static final int SLOTS_MADE_TOGETHER = 128;

    final Link link;
    final Tally tally;
    final int visit;
    final Choices choices;
    final @Nullable Filter filter;
    final EventOutbox events;
    final Throttle throttle = new Throttle();
    final Budget budget = new Budget();
    final BookLoan book = new BookLoan();
    boolean hasSeenAFrame;

    // What the latest frame lost to the limits. The tally is for the polling thread only.
    int withheldCount;
    int unpredictedCount;

    boolean placed;
    int x;
    int y;

    private final Slots taken = new Slots();
    private Slot[] slots = new Slot[0];
    private int slotCount;

    /** Bit n is set if the snapshot of the frame n before {@link #newestAckedFrame} arrived. */
    private long ackedBits;

    private long newestAckedFrame;

    public Viewer(Link link, Tally tally, int visit, Choices choices, @Nullable Filter filter, Schema schema) {
        this.link = link;
        this.tally = tally;
        this.visit = visit;
        this.choices = choices;
        this.filter = filter;
        events = new EventOutbox(schema);
    }

    public void acknowledge(long frame) {
        long ahead = frame - newestAckedFrame;
        if (ahead > 0) {
            ackedBits = ahead < Long.SIZE ? ackedBits << ahead : 0;
            newestAckedFrame = frame;
        }
        if (newestAckedFrame - frame < Long.SIZE) {
            ackedBits |= 1L << (newestAckedFrame - frame);
        }
        events.acknowledge(frame);
    }

    /** Bit n is set if the snapshot of the frame n before {@code frame} arrived. */
    long ackedBitsAt(long frame) {
        return frame - newestAckedFrame < Long.SIZE ? ackedBits << (frame - newestAckedFrame) : 0;
    }

    /** One more than the highest slot that was ever taken. */
    int slotCount() {
        return slotCount;
    }

    Slot slot(int number) {
        return slots[number];
    }

    /** Gives an entity the lowest free slot, or returns null if the client knows as many as it can. */
    @Nullable
    Slot takeSlot(Track track, boolean isOwn) {
        int number = taken.takeLowest();
        if (number >= SnapshotFormat.MAX_SLOTS - (isOwn ? 0 : SLOTS_KEPT_FOR_OWN)) {
            taken.release(number);
            return null;
        }
        if (number == slots.length) {
            slots = Arrays.copyOf(slots, number + SLOTS_MADE_TOGETHER);
            for (int fresh = number; fresh < slots.length; fresh++) {
                slots[fresh] = new Slot(fresh, track);
            }
        }
        slotCount = Math.max(slotCount, number + 1);
        Slot slot = slots[number];
        slot.track = track;
        slot.id = track.id;
        slot.everSent = false;
        return slot;
    }

    void free(Slot slot) {
        slot.state = Slot.State.FREE;
        taken.release(slot.number);
    }
}
