package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.InputHistory;
import dev.sidestep.ecs.internal.InputMerger;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.snapshot.InputCodec;
import dev.sidestep.netcode.status.Counter;

/**
 * One client's commands, waiting for their ticks. Exactly one is played each tick whatever the client sends, so neither
 * a fast clock nor a burst gains it any distance. A missing one is replaced by the last.
 */
public final class InputBuffer {
    private static final int CAPACITY_TICKS = 256;

    /** A command for further ahead is ignored. The rest of the ring holds late ones. */
    private static final int MAX_AHEAD_TICKS = 192;

    private static final long NONE = Long.MIN_VALUE;

    private final Schema schema;
    private final Tally tally;
    private final InputHistory commands;
    private final InputMerger merger;
    private final int[] command;
    private final int viewDelayIndex;

    /** A command this late has missed its tick, but the taps in it still count. */
    private final int maxLateTicks;

    /** After this much silence the keys are let go, so that a lost player does not run on. */
    private final int releaseAfterTicks;

    private long firstTick = NONE;
    private long playedTick = NONE;

    public InputBuffer(Schema schema, int tickRateHz, Tally tally) {
        this.schema = schema;
        this.tally = tally;
        InputCodec codec = new InputCodec(schema);
        commands = new InputHistory(CAPACITY_TICKS, codec.length());
        merger = new InputMerger(schema);
        command = new int[codec.length()];
        viewDelayIndex = codec.viewDelayIndex();
        maxLateTicks = tickRateHz / 4;
        releaseAfterTicks = tickRateHz;
    }

    /** How many of the commands from this tick backward are for ticks that have not been played, up to a limit. */
    int countUnplayed(long newestTick, int limit) {
        return newestTick - limit >= playedTick ? limit : (int) Math.max(0, newestTick - playedTick);
    }

    void put(long tick, int[] values, long nextTick, long nowNs) {
        if (tick <= playedTick || tick < nextTick - maxLateTicks || tick > nextTick + MAX_AHEAD_TICKS) {
            return;
        }
        commands.receive(tick, values, nowNs);
        firstTick = firstTick == NONE ? tick : Math.min(firstTick, tick);
    }

    /** Moves on to a tick. Returns false until the first command is due; from then on {@link #command} holds it. */
    public boolean advance(long tick, long nowNs) {
        if (firstTick == NONE || tick < firstTick) {
            return false;
        }
        for (long due = Math.max(playedTick + 1, tick - maxLateTicks); due <= tick; due++) {
            if (commands.get(due, command)) {
                merger.offer(command);
                playedTick = due;
            }
        }
        tally.increment(Counter.INPUT_TICKS);
        if (playedTick == tick) {
            tally.add(Counter.INPUT_WAIT_NANOS, nowNs - commands.arrivalNs(tick));
        } else {
            tally.increment(Counter.LATE_INPUTS);
        }
        if (playedTick == tick - releaseAfterTicks) {
            releaseKeys();
        }
        merger.next(command);
        return true;
    }

    private void releaseKeys() {
        for (int input = 0; input < schema.inputCount(); input++) {
            if (schema.inputField(input).source() == FieldSpec.Source.KEY) {
                merger.offer(input, schema.inputField(input).initial());
            }
        }
    }

    public int[] command() {
        return command;
    }

    /** How far behind its latest command the client claims to have been showing other entities. */
    public double viewDelayTicks() {
        return (double) command[viewDelayIndex] / InputCodec.VIEW_STEPS_PER_TICK;
    }
}
