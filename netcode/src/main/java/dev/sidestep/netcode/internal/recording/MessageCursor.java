package dev.sidestep.netcode.internal.recording;

import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.recording.RecordingFile.Block;

/** A place among a recording's messages. They have chunks of their own, so passing over an hour reads no state. */
public final class MessageCursor {
    /** Takes a message, by the index of its type in the header. */
    @FunctionalInterface
    public interface Receiver {
        void receive(long tick, int typeIndex, byte[] body);
    }

    private static final long NO_TICK = -1;

    private final RecordingFile file;
    private Source in = new Source(new byte[0], 0);
    private long firstTickOfBlock;
    private long firstTickOfNextBlock;
    private long nextTick = NO_TICK;

    /** Starts before the first message. */
    public MessageCursor(RecordingFile file) {
        this.file = file;
        firstTickOfNextBlock = file.header().firstTick();
    }

    /** Passes on the next message, which {@link #hasNextThrough} has found. It is behind the cursor by then. */
    public void readNext(Receiver receiver) {
        long sentAt = nextTick;
        nextTick = NO_TICK;
        int typeIndex = in.count(file.header().messages().size() - 1);
        receiver.receive(sentAt, typeIndex, in.bytes(MessageLimits.MAX_SERVER_MESSAGE_BYTES));
    }

    /** Whether a message is left up to the end of a tick. */
    public boolean hasNextThrough(long tick) {
        while (nextTick == NO_TICK && (in.hasMore() || firstTickOfNextBlock <= tick)) {
            if (in.hasMore()) {
                nextTick = firstTickOfBlock + in.number(firstTickOfNextBlock - 1 - firstTickOfBlock);
            } else {
                Block block = file.blockOf(firstTickOfNextBlock);
                firstTickOfBlock = block.firstTick();
                firstTickOfNextBlock = block.lastTick() + 1;
                in = block.messages() == null ? in : file.inflate(block.messages());
            }
        }
        return nextTick != NO_TICK && nextTick <= tick;
    }
}
