package dev.sidestep.netcode.internal.recording;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A ring of blocks that the polling thread fills and a thread of its own writes out. Neither takes a lock. */
final class Handover {
    static final int BLOCKS = 8;

    private static final long WAIT_NS = 200_000;

    /** Up to a second of ticks, and the messages that came with them. */
    static final class Block {
        final Sink ticks;
        final Sink messages = new Sink(1 << 14);
        int tickCount;

        Block(int capacityBytes) {
            ticks = new Sink(capacityBytes);
        }
    }

    private final ChunkWriter file;
    private final Block[] blocks = new Block[BLOCKS];
    private final boolean waitsWhenFull;
    private final Thread writer = new Thread(this::writeAll, "sidestep-recorder");
    private volatile long filled;
    private volatile long written;
    private volatile boolean isFinishing;
    private volatile boolean isComplete;
    private volatile @Nullable Fault fault;

    Handover(ChunkWriter file, int blockBytes, boolean waitsWhenFull) {
        this.file = file;
        this.waitsWhenFull = waitsWhenFull;
        Arrays.setAll(blocks, i -> new Block(blockBytes));
        // A recorder that nobody closes leaves a file that is cut short, not a process that cannot end.
        writer.setDaemon(true);
        writer.start();
    }

    /** Why the writer has stopped, if it has. */
    @Nullable
    Fault fault() {
        return fault;
    }

    /** The block to fill next. */
    Block take() {
        while (fault == null && filled - written == BLOCKS) {
            if (!waitsWhenFull) {
                throw new Fault("the disk is too slow, and fell " + BLOCKS + " blocks of ticks behind");
            }
            LockSupport.parkNanos(WAIT_NS);
        }
        Fault stopped = fault;
        if (stopped != null) {
            throw stopped;
        }
        return blocks[(int) (filled % BLOCKS)];
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Each count has one writer.
    void publish() {
        filled++;
        LockSupport.unpark(writer);
    }

    /** Lets the writer end once it has written everything that is published. */
    void finish(boolean complete) {
        isComplete = complete;
        isFinishing = true;
        LockSupport.unpark(writer);
    }

    void awaitEnd() {
        boolean wasInterrupted = false;
        while (writer.isAlive()) {
            try {
                writer.join();
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeAll() {
        try (file) {
            for (long next = 0; awaitBlock(next); written = ++next) {
                write(blocks[(int) (next % BLOCKS)]);
            }
            if (isComplete) {
                file.write(Chunk.END, 0, new byte[0], 0);
            }
        } catch (IOException e) {
            fault = new Fault(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            fault = new Fault("its writer failed with " + e);
        }
    }

    private boolean awaitBlock(long next) {
        while (!isFinishing && filled == next) {
            LockSupport.park();
        }
        return filled > next;
    }

    private void write(Block block) throws IOException {
        if (block.messages.length() > 0) {
            file.write(Chunk.MESSAGES, 0, block.messages.array(), block.messages.length());
        }
        file.write(Chunk.TICKS, block.tickCount, block.ticks.array(), block.ticks.length());
        // Growing here spares the tick.
        block.messages.recycle();
        block.ticks.recycle();
        block.tickCount = 0;
    }
}
