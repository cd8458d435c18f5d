package dev.sidestep.netcode.internal.snapshot;

import dev.sidestep.ecs.internal.FieldSpec;
import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;

/**
 * The wire form of a <em>command</em>: the values of a game's input fields for one tick, and then the view delay, which
 * says how far behind that tick the client was showing other entities. Each is written against the command after it.
 */
public final class InputCodec {
    public static final int TICK_BITS = 16;
    public static final int COUNT_BITS = 5;
    public static final int MAX_COMMANDS_PER_PACKET = 1 << COUNT_BITS;
    public static final int VIEW_STEPS_PER_TICK = 16;

    /** The most input fields in a game, so that a few commands always fit a packet. */
    public static final int MAX_INPUTS = 64;

    private static final FieldSpec VIEW_DELAY = FieldSpec.of("view delay", FieldSpec.Kind.INTEGER, 0, 1 << 16);

    private final FieldSpec[] fields;

    public InputCodec(Schema schema) {
        if (schema.inputCount() > MAX_INPUTS) {
            throw new IllegalArgumentException(
                    "a networked game has at most " + MAX_INPUTS + " input fields, not " + schema.inputCount());
        }
        fields = new FieldSpec[schema.inputCount() + 1];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = i < schema.inputCount() ? schema.inputField(i) : VIEW_DELAY;
        }
    }

    public int length() {
        return fields.length;
    }

    public int viewDelayIndex() {
        return fields.length - 1;
    }

    /** A view delay as a command holds it. */
    public static int viewDelaySteps(double ticks) {
        return VIEW_DELAY.nearest(ticks * VIEW_STEPS_PER_TICK);
    }

    /** Writes a command. {@code coded} starts as zeros for each packet, and carries over from one to the next. */
    public void write(BitWriter out, int[] command, int[] coded) {
        for (int i = 0; i < fields.length; i++) {
            int shift = fields[i].droppedBits();
            int value = fields[i].quantise(command[i]);
            out.writeSized(BitWriter.zigzag((value - coded[i]) >> shift));
            coded[i] = value;
        }
    }

    /** Reads a command, with every value held to its field's range. */
    public void read(BitReader in, int[] command, int[] coded) {
        for (int i = 0; i < fields.length; i++) {
            coded[i] += BitReader.unzigzag(in.readSized()) << fields[i].droppedBits();
            command[i] = fields[i].clamp(coded[i]);
        }
    }
}
