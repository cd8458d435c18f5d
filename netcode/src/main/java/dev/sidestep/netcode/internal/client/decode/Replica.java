package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.ecs.internal.schema.AttachmentLanes;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.netcode.internal.codec.Role;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.codec.SampleStore;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one entity that have arrived lately. They serve as baselines, and are what is interpolated. They lie in a
 * ring, and a sample's <em>place</em> is its index there. Reused.
 */
public final class Replica {
    public static final long NO_SNAPSHOT = Long.MIN_VALUE;
    public static final int ABSENT = -1;
    static final int NO_HANDLE = -1;

    public long id;
    public Role role = Role.INTERPOLATED;

    /** The snapshot in which it last took another role while it stayed in view, or {@link #NO_SNAPSHOT}. */
    public long roleChangeSnapshot;

    /** Whether it is among {@link Replicas#predicted}. */
    public boolean isPredicted;

    /** Whether a predicted system has despawned it, though it is not predicted itself. */
    public boolean isEndedByPrediction;

    public int handle = NO_HANDLE;
    public long newestSnapshot;

    /** Samples before this snapshot are from another stay in view or have been shown already, and are not played. */
    public long sinceSnapshot;

    /** The snapshot in which it despawned or left the view, or {@link #NO_SNAPSHOT}. */
    public long goneSnapshot;

    public boolean spawned;
    public boolean despawned;

    /** Counts the samples stored, so that whoever plays them notices a new one. */
    public int version;

    // As of its last whole sample, if it is an avatar.
    public int player;
    public int avatarSerial;

    /** Where its samples are in the store. */
    int offset;

    private final SampleStore samples;

    // Decoding is bound by memory, so what it asks of each sample is kept as bits in this object, not in arrays.
    private final int placeMask;

    /** Bit n is set if there is a sample of the snapshot n before the newest. */
    private long heldByAge;

    private long restingByPlace;

    /** Like {@link #heldByAge}, for samples of {@link #lastLayout}. Any other's layout is in {@link #otherLayouts}. */
    private long lastLayoutByAge;

    private @Nullable SampleLayout lastLayout;
    private final @Nullable SampleLayout[] otherLayouts;
    private int stride;

    /** Keeps this many snapshots: a power of two, up to 64. */
    Replica(SampleStore samples, int historySnapshots) {
        this.samples = samples;
        placeMask = historySnapshots - 1;
        otherLayouts = new SampleLayout[historySnapshots];
    }

    void begin(long entity) {
        id = entity;
        isEndedByPrediction = false;
        newestSnapshot = NO_SNAPSHOT;
        heldByAge = 0;
        lastLayoutByAge = 0;
    }

    /** The place of a snapshot's sample, or {@link #ABSENT}. */
    public int find(long snapshot) {
        long age = newestSnapshot - snapshot;
        return (age & ~placeMask) == 0 && ((heldByAge >>> age) & 1) != 0 ? (int) snapshot & placeMask : ABSENT;
    }

    /** The place of its newest sample, which is always held. */
    public int newest() {
        return (int) newestSnapshot & placeMask;
    }

    /** A raw value of a sample. */
    public int value(int place, int index) {
        return layout(place).rawOf(index, samples.at(place)[offset + index]);
    }

    /** Repeats the newest sample in a later snapshot, if it is at rest. The server has said that it stayed so. */
    void restUntil(long snapshot) {
        if (newestSnapshot != NO_SNAPSHOT && snapshot > newestSnapshot && isResting(newest())) {
            store(snapshot, layout(newest()), true, samples.at(newest()), offset);
        }
    }

    /** The layout of its samples at these ages before a snapshot, or null unless it holds them all and they are alike. */
    @Nullable
    SampleLayout layoutOfAll(long snapshot, long ages) {
        long ahead = snapshot - newestSnapshot;
        if (ahead > 0 && ahead <= placeMask && (lastLayoutByAge << ahead & ages) == ages) {
            return lastLayout;
        }
        SampleLayout common = null;
        for (long rest = ages; rest != 0; rest &= rest - 1) {
            int place = find(snapshot - Long.numberOfTrailingZeros(rest));
            if (place == ABSENT || (common != null && !common.isSameAs(layout(place)))) {
                return null;
            }
            common = layout(place);
        }
        return common;
    }

    public SampleLayout layout(int place) {
        long age = (newestSnapshot - place) & placeMask;
        return Objects.requireNonNull(((lastLayoutByAge >>> age) & 1) != 0 ? lastLayout : otherLayouts[place]);
    }

    /** The id of the entity that a sample is attached to, or 0. */
    public long parent(int place, AttachmentLanes lanes) {
        SampleLayout layout = layout(place);
        if (!lanes.isIn(layout.mask)) {
            return 0;
        }
        int index = layout.indexOf(lanes.parent);
        return FieldSpec.joinLanes(value(place, index), value(place, index + 1));
    }

    /** Whether the sample equals that of the snapshot before it on the server. */
    public boolean isResting(int place) {
        return ((restingByPlace >>> place) & 1) != 0;
    }

    public boolean isGone() {
        return goneSnapshot != NO_SNAPSHOT;
    }

    /** Whether a sample says something other than the newest one does. */
    boolean isNews(SampleLayout layout, int[] sample, int sampleOffset) {
        if (newestSnapshot == NO_SNAPSHOT) {
            return true;
        }
        int place = (int) newestSnapshot & placeMask;
        if (!layout(place).isSameAs(layout)) {
            return true;
        }
        int[] newest = samples.at(place);
        // From the end, where positions mostly are.
        int same = layout.width() - 1;
        while (same >= 0 && newest[offset + same] == sample[sampleOffset + same]) {
            same--;
        }
        return same >= 0;
    }

    void store(long snapshot, SampleLayout layout, boolean isResting, int[] sample, int sampleOffset) {
        if (layout.width() > stride) {
            widen(layout.width());
        }
        if (snapshot > newestSnapshot) {
            // A sample that is older than the ring has had its place taken.
            long kept = newestSnapshot < snapshot - placeMask ? 0 : -1L >>> (Long.SIZE - 1 - placeMask);
            heldByAge = (heldByAge << (snapshot - newestSnapshot)) & kept;
            lastLayoutByAge = (lastLayoutByAge << (snapshot - newestSnapshot)) & kept;
            newestSnapshot = snapshot;
        }
        heldByAge |= 1L << (newestSnapshot - snapshot);
        int place = (int) snapshot & placeMask;
        if (layout != lastLayout) {
            changeLayout(layout);
        }
        lastLayoutByAge |= 1L << (newestSnapshot - snapshot);
        restingByPlace = (restingByPlace & ~(1L << place)) | ((isResting ? 1L : 0) << place);
        System.arraycopy(sample, sampleOffset, samples.at(place), offset, layout.width());
        version++;
    }

    private void changeLayout(SampleLayout layout) {
        for (; lastLayoutByAge != 0; lastLayoutByAge &= lastLayoutByAge - 1) {
            otherLayouts[(int) (newestSnapshot - Long.numberOfTrailingZeros(lastLayoutByAge)) & placeMask] = lastLayout;
        }
        lastLayout = layout;
    }

    /** It at least doubles, so that the room which is left behind stays in proportion. */
    private void widen(int width) {
        int newStride = Math.max(width, 2 * stride);
        int newOffset = samples.allocate(newStride);
        for (int place = 0; place <= placeMask; place++) {
            System.arraycopy(samples.at(place), offset, samples.at(place), newOffset, stride);
        }
        offset = newOffset;
        stride = newStride;
    }

    /** The last snapshot with a sample that is after {@code after} and not after {@code limit}, or {@link #NO_SNAPSHOT}. */
    public long lastSnapshotIn(long after, long limit) {
        for (long snapshot = Math.min(limit, newestSnapshot); snapshot >= firstCandidate(after); snapshot--) {
            if (find(snapshot) != ABSENT) {
                return snapshot;
            }
        }
        return NO_SNAPSHOT;
    }

    /** The first snapshot with a sample after {@code after}, or {@link #NO_SNAPSHOT}. */
    public long firstSnapshotAfter(long after) {
        for (long snapshot = firstCandidate(after); snapshot <= newestSnapshot; snapshot++) {
            if (find(snapshot) != ABSENT) {
                return snapshot;
            }
        }
        return NO_SNAPSHOT;
    }

    private long firstCandidate(long after) {
        return Math.max(Math.max(after + 1, sinceSnapshot), newestSnapshot - placeMask);
    }
}
