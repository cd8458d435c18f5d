package dev.sidestep.netcode.internal.stored.recording;

import dev.sidestep.netcode.internal.message.MessageLimits;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.recording.RecordingFile.Block;

/** Reads a recording's messages in order. They have chunks of their own, so skipping an hour decodes no state. */
public final class MessageCursor {
    /** Takes a message, by the index of its type in the header. */
    @FunctionalInterface
    public interface Receiver {
        void receive(long tick, int typeIndex, byte[] body);
    }

    private static final long NO_TICK = -1;

    private final RecordingFile file;
    private ChunkDecoder in = new ChunkDecoder(new byte[0]);
    private long firstTickOfBlock;
    private long firstTickOfNextBlock;
    private long nextTick = NO_TICK;

    /** Starts before the first message. */
    public MessageCursor(RecordingFile file) {
        this.file = file;
        firstTickOfNextBlock = file.header().firstTick();
    }

    /** Delivers the message that {@link #hasNextThrough} found. The cursor moves first, since the receiver may seek. */
    public void readNext(Receiver receiver) {
        long sentAt = nextTick;
        nextTick = NO_TICK;
        int typeIndex = in.count(file.header().messages().size() - 1);
        receiver.receive(sentAt, typeIndex, in.bytes(MessageLimits.MAX_SERVER_MESSAGE_BYTES));
    }

    /** Whether a message is left up to the end of a tick. */
    public boolean hasNextThrough(long tick) {
        while (nextTick == NO_TICK && (in.remainingBytes() > 0 || firstTickOfNextBlock <= tick)) {
            if (in.remainingBytes() > 0) {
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
