package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.netcode.internal.recording.Handover.Block;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import org.jspecify.annotations.Nullable;

/** Codes a simulation's ticks on its own thread, and hands them over. After a fault it does nothing, and throws nothing. */
public final class TickWriter {
    /** A block ends after a second, or sooner once it is this large. */
    private static final int FULL_BLOCK_BYTES = 1 << 21;

    private static final int MIN_BLOCK_BYTES = 1 << 17;
    private static final int USUAL_BYTES_PER_ENTITY_SECOND = 4096;

    private final Engine engine;
    private final int ticksPerBlock;
    private final Frame frame;
    private final Handover handover;
    private @Nullable Block block;
    private @Nullable Fault fault;
    private Stage next = Stage.INPUTS;
    private int outsideEvents;
    private int wholeTickBytes;
    private int wholeMessageBytes;
    private boolean isStopped;

    /** Writes the header at once, and starts the writer thread, which closes the channel in the end. */
    public TickWriter(WritableByteChannel channel, Header header, Engine engine, boolean waitsWhenFull)
            throws IOException {
        this.engine = engine;
        ticksPerBlock = header.tickRateHz();
        frame = new Frame(header.laneCount());
        Sink plain = new Sink(header.setup().length + MIN_BLOCK_BYTES);
        header.write(plain);
        ChunkWriter file = new ChunkWriter(channel);
        try {
            file.writePreamble(Format.VERSION);
            file.write(Chunk.HEADER, 0, plain.array(), plain.length());
        } catch (IOException e) {
            try (file) {
                throw e;
            }
        }
        long usualBytes =
                Math.min(FULL_BLOCK_BYTES, (long) engine.table().entityCount() * USUAL_BYTES_PER_ENTITY_SECOND);
        handover = new Handover(file, MIN_BLOCK_BYTES + (int) usualBytes, waitsWhenFull);
    }

    /** Records a stage that has just ended. Those of a tick that began before the recording are passed over. */
    public void record(Stage stage) {
        if (isStopped || stage != next) {
            return;
        }
        try {
            Block into = block();
            frame.writeChange(stage, engine.table(), into.ticks);
            next = switch (stage) {
                case INPUTS -> {
                    outsideEvents = engine.pendingEvents().size();
                    yield Stage.SYSTEMS;
                }
                case SYSTEMS -> {
                    writeEvents(engine.tickEvents(), into.ticks);
                    yield Stage.AFTERMATH;
                }
                case AFTERMATH -> {
                    endTick(into);
                    yield Stage.INPUTS;
                }
            };
        } catch (Fault e) {
            stop(e);
        }
    }

    /** Records a message as part of the tick that ends next. */
    public void recordMessage(int typeIndex, byte[] body) {
        if (isStopped) {
            return;
        }
        try {
            Block into = block();
            into.messages.number(into.tickCount);
            into.messages.number(typeIndex);
            into.messages.bytes(body);
        } catch (Fault e) {
            stop(e);
        }
    }

    /** Why the recording ended early, if it did. */
    public @Nullable Fault fault() {
        Fault ofWriter = handover.fault();
        return ofWriter != null ? ofWriter : fault;
    }

    /** Ends the file after the last whole tick, and waits until it is written. */
    public void close() {
        if (!isStopped) {
            stop(null);
        }
        handover.awaitEnd();
    }

    private Block block() {
        if (block == null) {
            block = handover.take();
            frame.clear();
        }
        return block;
    }

    private void writeEvents(EventLog events, Sink out) {
        if (events.size() > Format.MAX_EVENTS_PER_TICK) {
            throw new Fault("one tick has more than " + Format.MAX_EVENTS_PER_TICK + " events");
        }
        out.number(events.size());
        out.number(outsideEvents);
        for (int i = 0; i < events.size(); i++) {
            out.number(events.typeIndex(i));
            out.bits(events.source(i));
            out.number(events.ordinal(i));
            for (int offset = 0; offset < events.payloadLength(i); offset++) {
                out.signed(events.payload(i, offset));
            }
        }
    }

    private void endTick(Block into) {
        wholeTickBytes = into.ticks.length();
        wholeMessageBytes = into.messages.length();
        if (++into.tickCount == ticksPerBlock || wholeTickBytes + wholeMessageBytes >= FULL_BLOCK_BYTES) {
            block = null;
            handover.publish();
        }
    }

    private void stop(@Nullable Fault why) {
        isStopped = true;
        fault = why;
        if (block != null && block.tickCount > 0) {
            block.ticks.truncate(wholeTickBytes);
            block.messages.truncate(wholeMessageBytes);
            handover.publish();
        }
        handover.finish(why == null);
    }
}
