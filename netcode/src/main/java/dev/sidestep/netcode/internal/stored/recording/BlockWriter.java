package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.netcode.internal.stored.file.Chunk;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.ChunkWriter;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import org.agrona.concurrent.OneToOneConcurrentArrayQueue;
import org.jspecify.annotations.Nullable;

/** Writes blocks to the file on its own thread. The polling thread takes empty ones and publishes them, without a lock. */
final class BlockWriter {
    static final int BLOCKS = 8;

    private static final long WAIT_NS = 200_000;

    /** Up to a second of ticks, and the messages that came with them. */
    static final class Block {
        final ChunkEncoder ticks;
        final ChunkEncoder messages = new ChunkEncoder(1 << 14);
        int tickCount;

        Block(int capacityBytes) {
            ticks = new ChunkEncoder(capacityBytes);
        }
    }

    private final ChunkWriter file;
    private final Queue<Block> empty = new OneToOneConcurrentArrayQueue<>(BLOCKS);
    private final Queue<Block> filled = new OneToOneConcurrentArrayQueue<>(BLOCKS);
    private final boolean waitsWhenFull;
    private final Thread thread = new Thread(this::writeAll, "sidestep-recorder");
    private volatile boolean isFinishing;
    private volatile boolean isComplete;
    private volatile @Nullable RecordingFailure failure;

    BlockWriter(ChunkWriter file, int blockBytes, boolean waitsWhenFull) {
        this.file = file;
        this.waitsWhenFull = waitsWhenFull;
        for (int i = 0; i < BLOCKS; i++) {
            empty.add(new Block(blockBytes));
        }
        // A recorder that nobody closes leaves a file that is cut short, not a process that cannot end.
        thread.setDaemon(true);
        thread.start();
    }

    /** Why the thread has stopped, if it has. */
    @Nullable
    RecordingFailure failure() {
        return failure;
    }

    /** The block to fill next. */
    Block take() {
        while (failure == null) {
            Block block = empty.poll();
            if (block != null) {
                return block;
            }
            if (!waitsWhenFull) {
                throw new RecordingFailure("the disk is too slow, and fell " + BLOCKS + " blocks of ticks behind");
            }
            LockSupport.parkNanos(WAIT_NS);
        }
        throw failure;
    }

    void publish(Block block) {
        filled.add(block);
        LockSupport.unpark(thread);
    }

    /** Lets the thread end once it has written every published block. Only a complete file gets an end chunk. */
    void finish(boolean complete) {
        isComplete = complete;
        isFinishing = true;
        LockSupport.unpark(thread);
    }

    /** Waits until the thread has ended, even if the caller is interrupted. */
    void awaitEnd() {
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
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
            for (Block block = awaitBlock(); block != null; block = awaitBlock()) {
                write(block);
                empty.add(block);
            }
            if (isComplete) {
                file.write(Chunk.END, 0, new byte[0], 0);
            }
        } catch (IOException e) {
            failure = new RecordingFailure(e);
        } catch (RuntimeException | OutOfMemoryError e) {
            failure = new RecordingFailure("its writer failed with " + e);
        }
    }

    private @Nullable Block awaitBlock() {
        while (!isFinishing && filled.isEmpty()) {
            LockSupport.park();
        }
        return filled.poll();
    }

    private void write(Block block) throws IOException {
        if (block.messages.length() > 0) {
            file.write(Chunk.MESSAGES, 0, block.messages.array(), block.messages.length());
        }
        file.write(Chunk.TICKS, block.tickCount, block.ticks.array(), block.ticks.length());
        // The buffers grow here, so that the polling thread does not have to.
        block.messages.recycle();
        block.ticks.recycle();
        block.tickCount = 0;
    }
}
