package dev.sidestep.netcode.internal.server.input;

import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.ecs.internal.input.InputHistory;
import dev.sidestep.ecs.internal.input.InputMerger;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.codec.CommandCodec;
import dev.sidestep.netcode.internal.codec.DrawnPlace;
import dev.sidestep.netcode.internal.link.Verdict;
import dev.sidestep.netcode.internal.prefetch.WorkingSet;
import dev.sidestep.netcode.internal.support.Counters;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.status.Counter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One client's commands, decoded straight into their history, where they wait for their ticks. Exactly one is played each
 * tick whatever the client sends, so neither a fast clock nor a burst gains it any distance. A missing one is replaced by the
 * last.
 */
public final class CommandBuffer implements WorkingSet.ArrayOwner {
    private static final int CAPACITY_TICKS = 256;

    /** A command for further ahead is ignored. The rest of the history holds late ones. */
    private static final int MAX_AHEAD_TICKS = 192;

    /** Missing input does not count as late until the client's first command has come, or this long has passed. */
    private static final int FIRST_COMMAND_SECONDS = 3;

    private static final long NONE = Long.MIN_VALUE;

    /** Null until the client first tells of one. */
    public @Nullable DrawnPlaces drawnPlaces;

    private final Schema schema;
    private final CommandCodec codec;
    private final Counters counters;
    private final InputHistory history;
    private final InputMerger merger;
    private final int[] coded;
    private final int[] command;

    /** A command this late has missed its tick, but the taps in it still count. */
    private final int maxLateTicks;

    /** After this much silence the keys are let go, so that a lost player does not run on. */
    private final int releaseAfterTicks;

    private long countFromTick;
    private long playedTick = NONE;

    /** Every command up to this one has been decoded, so the copies in later packets are not read. */
    private long decodedTick = NONE;

    /** Up to this tick, the taps of late commands may still be playing out. */
    private long mergingUntilTick = NONE;

    public CommandBuffer(Schema schema, CommandCodec codec, int tickRateHz, long joinTick, Counters counters) {
        this.schema = schema;
        this.codec = codec;
        this.counters = counters;
        history = new InputHistory(CAPACITY_TICKS, codec.length());
        merger = new InputMerger(schema, codec.players);
        coded = new int[codec.length()];
        command = new int[codec.length()];
        maxLateTicks = tickRateHz / 4;
        releaseAfterTicks = tickRateHz;
        countFromTick = joinTick + (long) FIRST_COMMAND_SECONDS * tickRateHz;
    }

    public void listIn(WorkingSet set) {
        set.add(history, history.buffer(), coded, command).addWithArrays(this);
    }

    @Override
    public long loadArrays() {
        return history.arrivalNs(playedTick + 1) + history.arrivalNs(decodedTick + 1);
    }

    /** Reads an input packet, from its newest command back to the first that is of no more use. */
    public Verdict read(BitReader in, long nextTick, long nowNs) {
        long newestTick = SequenceBuffer.nearest(nextTick, in.read(CommandCodec.TICK_BITS), CommandCodec.TICK_BITS);
        long knownTick = Math.max(Math.max(playedTick, decodedTick), nextTick - maxLateTicks - 1);
        readDrawnPlaces(in, newestTick);
        Arrays.fill(coded, 0);
        long tick = newestTick;
        boolean hasMore = true;
        for (; hasMore && (tick > knownTick || tick == newestTick); tick--) {
            codec.read(in, coded);
            hasMore = in.readFlag();
            if (in.failed() || newestTick - tick == CommandCodec.MAX_COMMANDS_PER_PACKET) {
                return Verdict.MALFORMED;
            }
            store(tick, nextTick, nowNs);
        }
        if (!hasMore && !readKeyHistory(in, tick + 1, newestTick, nextTick, nowNs)) {
            return Verdict.MALFORMED;
        }
        countFromTick = Math.min(countFromTick, Math.max(nextTick, tick + 1));
        if (tick <= knownTick && newestTick <= nextTick + MAX_AHEAD_TICKS) {
            decodedTick = Math.max(decodedTick, newestTick);
        }
        return Verdict.ACCEPTED;
    }

    private void readDrawnPlaces(BitReader in, long tick) {
        int count = in.readCount(DrawnPlace.MAX_COUNT + 1);
        if (count > 0 && drawnPlaces == null) {
            drawnPlaces = new DrawnPlaces(tick);
        }
        if (drawnPlaces != null) {
            drawnPlaces.read(in, tick, count, schema.dimensions());
        }
    }

    /** Older commands are sent only where their keys differ. One fills a gap, but never replaces a whole command. */
    private boolean readKeyHistory(BitReader in, long oldestWholeTick, long newestTick, long nextTick, long nowNs) {
        long tick = oldestWholeTick;
        int gap;
        while ((gap = in.readCount(CommandCodec.MAX_KEY_HISTORY_TICKS - (int) (newestTick - tick))) != 0) {
            tick -= gap;
            codec.readKeys(in, coded);
            if (!in.failed() && !history.has(tick)) {
                store(tick, nextTick, nowNs);
            }
        }
        return in.isAtEnd();
    }

    private void store(long tick, long nextTick, long nowNs) {
        if (tick > playedTick && tick >= nextTick - maxLateTicks && tick <= nextTick + MAX_AHEAD_TICKS) {
            int record = history.claim(tick, nowNs);
            for (int index = 0; index < coded.length; index++) {
                history.set(record, index, codec.valueOf(index, coded[index]));
            }
        }
    }

    /** Moves on to the command of a tick. */
    public void play(long tick, long nowNs) {
        if (tick < countFromTick) {
            return;
        }
        boolean isInTurn = playedTick == tick - 1 && tick > mergingUntilTick;
        if (isInTurn && history.get(tick, command)) {
            playedTick = tick;
        } else {
            merge(tick, isInTurn);
        }
        counters.increment(Counter.INPUT_TICKS);
        if (playedTick == tick) {
            counters.add(Counter.INPUT_WAIT_NANOS, nowNs - history.arrivalNs(tick));
        } else {
            counters.increment(Counter.LATE_INPUTS);
        }
    }

    /** Gives the command that was played last to a player's avatar, if that is in a row. */
    public void apply(int player, Table table, int row, int avatarSerial) {
        if (playedTick != NONE && row != Table.NO_ROW) {
            codec.apply(command, player, table, row, avatarSerial);
        }
    }

    /** Whether the avatar in a row still holds the command that was played last. A game that has overruled it may do so again. */
    public boolean isObeyed(int player, Table table, int row) {
        for (int input = 0; input < schema.inputCount(); input++) {
            int lane = schema.inputLane(input);
            if (schema.hasLane(table.mask(row), lane)
                    && table.column(lane)[row] != command[codec.inputIndex(player, input)]) {
                return false;
            }
        }
        return true;
    }

    /**
     * The last of an unbroken run of commands that have been played as they are, or will be, on a player's present avatar. It is
     * before {@code fromTick} if there is no such run.
     */
    public long lastForeseenTick(long fromTick, long toTick, int player, int avatarSerial) {
        long tick = fromTick;
        while (fromTick > mergingUntilTick
                && tick <= toTick
                && history.has(tick)
                && history.value(tick, codec.serialIndex(player)) == avatarSerial) {
            tick++;
        }
        return tick - 1;
    }

    /** One of a player's inputs in a tick of such a run. */
    public int input(long tick, int player, int input) {
        return history.value(tick, codec.inputIndex(player, input));
    }

    /** Plays the commands that have come late, so that each of their taps lasts a tick. */
    private void merge(long tick, boolean wasInTurn) {
        if (wasInTurn) {
            merger.restart(command);
        }
        for (long due = Math.max(playedTick + 1, tick - maxLateTicks); due <= tick; due++) {
            if (history.get(due, command)) {
                merger.offer(command);
                playedTick = due;
            }
        }
        if (playedTick == tick - releaseAfterTicks) {
            for (int index = 0; index < codec.length(); index++) {
                if (codec.isKey(index)) {
                    merger.offer(index, codec.initial(index));
                }
            }
        }
        merger.next(command);
        if (playedTick != tick || merger.hasWaitingChanges()) {
            mergingUntilTick = tick + 1;
        }
    }

    /** Whether commands up to this tick are missing or still playing out, so that what they cause may yet happen. */
    public boolean isBehind(long tick) {
        return playedTick != NONE && tick < mergingUntilTick;
    }

    /** Lets go of the keys that a player holds on the entity in a row, which no later command will reach. */
    public void releaseKeys(int player, Table table, int row) {
        for (int input = 0; playedTick != NONE && input < schema.inputCount(); input++) {
            int[] column = table.column(schema.inputLane(input));
            // A key that the game has set to something else is the game's.
            if (codec.isKey(input) && column[row] == command[codec.inputIndex(player, input)]) {
                column[row] = schema.inputField(input).initial();
            }
        }
    }

    /** The tick that the latest command was made for. */
    public long playedTick() {
        return playedTick;
    }

    /** How far behind its latest command the client claims to have been showing other entities. */
    public double viewDelayTicks() {
        return (double) command[codec.viewDelayIndex()] / CommandCodec.VIEW_STEPS_PER_TICK;
    }
}
