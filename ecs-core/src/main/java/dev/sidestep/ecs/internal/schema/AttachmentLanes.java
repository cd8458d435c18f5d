package dev.sidestep.ecs.internal.schema;

/** Where a game keeps the fields of its attachments. In a game without that component, no entity is attached. */
public final class AttachmentLanes {
    public static final FieldSpec PARENT = anyValue("parent", FieldSpec.Kind.ENTITY);
    public static final FieldSpec OFFSET_X = anyValue("offsetX", FieldSpec.Kind.FIXED);
    public static final FieldSpec OFFSET_Y = anyValue("offsetY", FieldSpec.Kind.FIXED);
    public static final FieldSpec OFFSET_Z = anyValue("offsetZ", FieldSpec.Kind.FIXED);
    public static final FieldSpec DRIVES = FieldSpec.of("drives", FieldSpec.Kind.INTEGER, 0, 1);

    /** The component's bit, or 0. */
    public final long mask;

    /** The low half of the parent's id. The high half is in the next lane. */
    public final int parent;

    public final int drives;

    private final int[] offsets;

    AttachmentLanes(Schema schema) {
        boolean isDeclared = schema.has(PARENT);
        parent = isDeclared ? schema.lane(PARENT) : Schema.NO_LANE;
        drives = isDeclared ? schema.lane(DRIVES) : Schema.NO_LANE;
        mask = isDeclared ? 1L << schema.componentOf(parent) : 0;
        offsets = isDeclared
                ? new int[] {schema.lane(OFFSET_X), schema.lane(OFFSET_Y), schema.lane(OFFSET_Z)}
                : new int[0];
    }

    private static FieldSpec anyValue(String name, FieldSpec.Kind kind) {
        return FieldSpec.of(name, kind, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public int component() {
        return Long.numberOfTrailingZeros(mask);
    }

    public int offset(int axis) {
        return offsets[axis];
    }

    /** The id of the parent of a row with these components, or 0. */
    public long parentIn(long components, LaneReader lanes, int row) {
        return isIn(components) ? FieldSpec.joinLanes(lanes.get(parent, row), lanes.get(parent + 1, row)) : 0;
    }

    public boolean isIn(long components) {
        return (components & mask) != 0;
    }
}
