package dev.sidestep.ecs.internal.guard;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/**
 * Agrona and Chronicle reach memory through the JDK's {@code Unsafe}. Where the JVM forbids that, or lacks a module
 * that they need, their classes fail to load, with an error that does not say what to do. Their first use goes through
 * here, to name the JVM flag that fixes it. The browser's build has a stand-in for this class.
 */
public final class UnsafeAccess {
    private UnsafeAccess() {}

    public static HeapBuffer heapBuffer(int capacityBytes) {
        try {
            return new HeapBuffer(capacityBytes);
        } catch (LinkageError e) {
            throw explain(e);
        }
    }

    /** A queue from one thread to another. It is off the heap, because only there are its counters aligned. */
    public static RingBuffer ringBuffer(int capacityBytes) {
        try {
            return new OneToOneRingBuffer(
                    new UnsafeBuffer(ByteBuffer.allocateDirect(capacityBytes + RingBufferDescriptor.TRAILER_LENGTH)));
        } catch (LinkageError e) {
            throw explain(e);
        }
    }

    /** Fails now if Agrona's buffers and queues would fail later. */
    public static void checkAgrona() {
        heapBuffer(0);
    }

    /** Returns an exception that names the flag, or throws {@code error} if none is known. */
    public static IllegalStateException explain(LinkageError error) {
        if (wantsInternalUnsafe(error)) {
            Module agrona = DirectBuffer.class.getModule();
            return new IllegalStateException(
                    "Agrona 2 needs the JDK's internal Unsafe: start Java with"
                            + " --add-exports=java.base/jdk.internal.misc="
                            + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED") + ", or use Agrona 1.23",
                    error);
        }
        if (isUnsafeDenied()) {
            return new IllegalStateException(
                    "this JVM denies sun.misc.Unsafe, which Agrona and Chronicle need: start Java with"
                            + " --sun-misc-unsafe-memory-access=allow",
                    error);
        }
        for (String module : List.of("jdk.unsupported", "java.management")) {
            if (ModuleLayer.boot().findModule(module).isEmpty()) {
                return new IllegalStateException(
                        "this Java runtime lacks the module " + module + ", which Sidestep's dependencies need: add it"
                                + " to --add-modules",
                        error);
            }
        }
        throw error;
    }

    /** Only the first use of a class has the real cause. Later ones quote it, so the text is what they share. */
    private static boolean wantsInternalUnsafe(Throwable error) {
        return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause.toString().contains("does not export jdk.internal.misc"));
    }

    /** Calls Unsafe rather than look for a flag, since the JDK plans to deny access by default. */
    private static boolean isUnsafeDenied() {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            unsafe.getMethod("arrayBaseOffset", Class.class).invoke(instance.get(null), byte[].class);
            return false;
        } catch (ReflectiveOperationException e) {
            return e.getCause() instanceof UnsupportedOperationException;
        }
    }
}
