package dev.sidestep.netcode.internal.client;

import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.Shape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The samples of one entity that have arrived lately. They serve as baselines, and are what is played. Reused. */
final class Replica {
    static final long NO_FRAME = Long.MIN_VALUE;
    static final int ABSENT = -1;
    static final int NO_SLOT = -1;

    long id;
    Role role = Role.DRAWN;
    int slot = NO_SLOT;
    long newestFrame;

    /** Samples before this frame are from another stay in view or in prediction, and do not lead up to later ones. */
    long sinceFrame;

    /** The frame in which it despawned or left the view, or {@link #NO_FRAME}. */
    long goneFrame;

    boolean spawned;
    boolean despawned;

    /** Counts the samples stored, so that whoever plays them notices a new one. */
    int version;

    int[] values = new int[0];

    // Decoding is bound by memory, so what it asks of each sample is kept as bits in this object, not in arrays.
    private final int placeMask;

    /** Bit n is set if there is a sample of the frame n before the newest. */
    private long heldByAge;

    private long restingByPlace;

    /** The places whose shape is {@link #lastShape}. That of any other is in {@link #otherShapes}. */
    private long lastShapeByPlace;

    private @Nullable Shape lastShape;
    private final @Nullable Shape[] otherShapes;
    private int stride;

    /** Keeps this many frames: a power of two, up to 64. */
    Replica(int historyFrames) {
        placeMask = historyFrames - 1;
        otherShapes = new Shape[historyFrames];
    }

    void begin(long entity) {
        id = entity;
        newestFrame = NO_FRAME;
        heldByAge = 0;
    }

    /** The place of a frame's sample, or {@link #ABSENT}. */
    int find(long frame) {
        long age = newestFrame - frame;
        return (age & ~placeMask) == 0 && ((heldByAge >>> age) & 1) != 0 ? (int) frame & placeMask : ABSENT;
    }

    int offset(int place) {
        return place * stride;
    }

    Shape shape(int place) {
        return Objects.requireNonNull(((lastShapeByPlace >>> place) & 1) != 0 ? lastShape : otherShapes[place]);
    }

    /** Whether the sample equals that of the frame before it on the server. */
    boolean isResting(int place) {
        return ((restingByPlace >>> place) & 1) != 0;
    }

    boolean isGone() {
        return goneFrame != NO_FRAME;
    }

    /** Whether a sample says something other than the newest one does. */
    boolean isNews(Shape shape, int[] sample, int sampleOffset) {
        if (newestFrame == NO_FRAME) {
            return true;
        }
        int place = find(newestFrame);
        if (!shape(place).isSameAs(shape)) {
            return true;
        }
        int same = 0;
        while (same < shape.width() && values[offset(place) + same] == sample[sampleOffset + same]) {
            same++;
        }
        return same < shape.width();
    }

    void store(long frame, Shape shape, boolean isResting, int[] sample, int sampleOffset) {
        if (shape.width() > stride) {
            widen(shape.width());
        }
        if (frame > newestFrame) {
            heldByAge = newestFrame < frame - placeMask ? 0 : heldByAge << (frame - newestFrame);
            newestFrame = frame;
        }
        heldByAge |= 1L << (newestFrame - frame);
        int place = (int) frame & placeMask;
        if (shape != lastShape) {
            changeShape(shape);
        }
        lastShapeByPlace |= 1L << place;
        restingByPlace = (restingByPlace & ~(1L << place)) | ((isResting ? 1L : 0) << place);
        System.arraycopy(sample, sampleOffset, values, offset(place), shape.width());
        version++;
    }

    private void changeShape(Shape shape) {
        for (; lastShapeByPlace != 0; lastShapeByPlace &= lastShapeByPlace - 1) {
            otherShapes[Long.numberOfTrailingZeros(lastShapeByPlace)] = lastShape;
        }
        lastShape = shape;
    }

    private void widen(int newStride) {
        int[] wider = new int[otherShapes.length * newStride];
        for (int place = 0; place <= placeMask; place++) {
            System.arraycopy(values, place * stride, wider, place * newStride, stride);
        }
        values = wider;
        stride = newStride;
    }

    /** The last frame with a sample that is after {@code after} and not after {@code limit}, or {@link #NO_FRAME}. */
    long lastFrameIn(long after, long limit) {
        for (long frame = Math.min(limit, newestFrame); frame >= firstCandidate(after); frame--) {
            if (find(frame) != ABSENT) {
                return frame;
            }
        }
        return NO_FRAME;
    }

    /** The first frame with a sample after {@code after}, or {@link #NO_FRAME}. */
    long firstFrameAfter(long after) {
        for (long frame = firstCandidate(after); frame <= newestFrame; frame++) {
            if (find(frame) != ABSENT) {
                return frame;
            }
        }
        return NO_FRAME;
    }

    private long firstCandidate(long after) {
        return Math.max(Math.max(after + 1, sinceFrame), newestFrame - placeMask);
    }
}
