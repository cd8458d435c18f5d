package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.snapshot.Role;
import dev.sidestep.netcode.internal.snapshot.Shape;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The samples of one entity that have arrived lately. They serve as baselines, and are what is played. Reused. */
final class Replica {
    static final long NO_FRAME = Long.MIN_VALUE;
    static final int ABSENT = SequenceBuffer.ABSENT;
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

    private final SequenceBuffer frames;
    private final @Nullable Shape[] shapes;
    private final boolean[] resting;
    private int stride;

    Replica(int historyFrames) {
        frames = new SequenceBuffer(historyFrames);
        shapes = new Shape[historyFrames];
        resting = new boolean[historyFrames];
    }

    void begin(long entity) {
        id = entity;
        newestFrame = NO_FRAME;
        frames.clear();
    }

    /** The place of a frame's sample, or {@link #ABSENT}. */
    int find(long frame) {
        return frames.find(frame);
    }

    int offset(int place) {
        return place * stride;
    }

    Shape shape(int place) {
        return Objects.requireNonNull(shapes[place]);
    }

    /** Whether the sample equals that of the frame before it on the server. */
    boolean isResting(int place) {
        return resting[place];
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
        int offset = offset(place);
        return !shape(place).isSameAs(shape)
                || !Arrays.equals(
                        values, offset, offset + shape.width(), sample, sampleOffset, sampleOffset + shape.width());
    }

    void store(long frame, Shape shape, boolean isResting, int[] sample, int sampleOffset) {
        if (shape.width() > stride) {
            widen(shape.width());
        }
        int place = frames.put(frame);
        shapes[place] = shape;
        resting[place] = isResting;
        System.arraycopy(sample, sampleOffset, values, offset(place), shape.width());
        newestFrame = Math.max(newestFrame, frame);
        version++;
    }

    private void widen(int newStride) {
        int[] wider = new int[shapes.length * newStride];
        for (int place = 0; place < shapes.length; place++) {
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
        return Math.max(Math.max(after + 1, sinceFrame), newestFrame - shapes.length + 1);
    }
}
