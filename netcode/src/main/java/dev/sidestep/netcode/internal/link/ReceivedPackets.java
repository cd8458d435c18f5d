package dev.sidestep.netcode.internal.link;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/** Which of the other side's latest packets have arrived, and which of those were used and so are acknowledged. */
final class ReceivedPackets {
    /** Every 16-bit counter starts just below its wrap, so that each connection proves that the wrap works. */
    static final long FIRST_NUMBER = 65_536 - 40;

    static final int NUMBER_BITS = 16;

    /** How many packets each header reports on. */
    static final int WINDOW = Integer.SIZE;

    /** A loss figure is an average over about 64 packets. */
    static final double LOSS_GAIN = 1.0 / 64;

    /** The session drops anything much older than the newest, so a number that looks older still has wrapped. */
    private static final int FORWARD_BIAS = 30_000;

    private static final int MAX_COUNTED_GAP = 256;

    long newest = FIRST_NUMBER - 1;
    long newestArrivalNs;

    /** A packet counts as lost only once it has left the window, so that reordering is not taken for loss. */
    double loss;

    // Bit n stands for the packet n before the newest.
    private int arrivedBits = -1;
    private int usedBits = -1;

    long readNumber(BitReader in) {
        return SequenceBuffer.nearest(newest + FORWARD_BIAS, in.read(NUMBER_BITS), NUMBER_BITS);
    }

    void writeAck(BitWriter out) {
        out.write(newest, NUMBER_BITS);
        out.writeFlag(usedBits != -1);
        if (usedBits != -1) {
            out.write(usedBits, WINDOW);
        }
    }

    void markArrived(long number, long nowNs) {
        if (number > newest) {
            for (long step = Math.min(number - newest, MAX_COUNTED_GAP); step > 0; step--) {
                loss += LOSS_GAIN * ((arrivedBits < 0 ? 0 : 1) - loss);
                arrivedBits <<= 1;
                usedBits <<= 1;
            }
            newest = number;
            newestArrivalNs = nowNs;
        }
        arrivedBits |= bitOf(number);
    }

    void markUsed(long number) {
        usedBits |= bitOf(number);
    }

    private int bitOf(long number) {
        return number <= newest && newest - number < WINDOW ? 1 << (newest - number) : 0;
    }
}
