package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.InputHistory;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.snapshot.InputCodec;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * Sends each tick's command at once, with as many earlier unacknowledged ones as a fixed budget holds. Those are the
 * newest, since older ones would come too late anyway; so traffic does not grow with the round trip.
 */
final class InputSender {
    private static final int BUDGET_BYTES_PER_SECOND = 3840;

    /** Sent even where the budget is too small for them, as at the highest tick rates. */
    private static final int MIN_COMMANDS = 3;

    private final Link link;
    private final int visit;
    private final InputCodec codec;
    private final InputHistory history;
    private final int budgetBits;
    private final BitWriter packet = new BitWriter();
    private final BitWriter commands = new BitWriter();
    private final int[] command;
    private final int[] coded;
    private long acknowledgedTick;

    InputSender(Link link, int visit, InputCodec codec, InputHistory history, int tickRateHz) {
        this.link = link;
        this.visit = visit;
        this.codec = codec;
        this.history = history;
        budgetBits = (BUDGET_BYTES_PER_SECOND / tickRateHz - Session.OVERHEAD_BYTES) * Byte.SIZE;
        command = new int[codec.length()];
        coded = new int[codec.length()];
    }

    /** Sends nothing up to this tick, and forgets the packets in flight, whose ticks may come again. */
    void restartAfter(long tick) {
        acknowledgedTick = tick;
        link.forgetGamePackets();
    }

    void acknowledge(long tick) {
        acknowledgedTick = Math.max(acknowledgedTick, tick);
    }

    void send(long tick, long nowNs) {
        BitWriter out = link.beginGamePacket(packet);
        out.write(visit, Control.VISIT_BITS);
        out.write(tick, InputCodec.TICK_BITS);
        int roomBits = budgetBits - out.sizeBits() - InputCodec.COUNT_BITS;
        int wanted = (int) Math.min(tick - acknowledgedTick, InputCodec.MAX_COMMANDS_PER_PACKET);
        commands.clear();
        Arrays.fill(coded, 0);
        int count = 0;
        for (; count < wanted && history.get(tick - count, command); count++) {
            int before = commands.sizeBits();
            codec.write(commands, command, coded);
            if (count >= MIN_COMMANDS && commands.sizeBits() > roomBits) {
                commands.truncate(before);
                break;
            }
        }
        out.write(count - 1, InputCodec.COUNT_BITS);
        out.copy(commands, 0, commands.sizeBits());
        link.sendGamePacket(out, tick, nowNs);
    }
}
