package dev.sidestep.netcode.internal.view;

import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.FloatBits;
import dev.sidestep.ecs.internal.schema.LaneReader;
import dev.sidestep.ecs.internal.schema.Quaternions;
import dev.sidestep.ecs.internal.schema.ValueSpec;
import dev.sidestep.ecs.internal.storage.Table;

/** Reads fields of every kind from one source of what is shown: a client's frame, a playback's, or the past. */
public final class ShownFields {
    private final Engine engine;
    private final LaneReader shown;

    public ShownFields(Engine engine, LaneReader shown) {
        this.engine = engine;
        this.shown = shown;
    }

    public int raw(long entity, FieldSpec field) {
        int lane = engine.schema().lane(field);
        return shown.get(lane, rowWith(entity, lane));
    }

    public double get(long entity, Field field) {
        return Internals.of(field).toDisplay(raw(entity, Internals.of(field)));
    }

    public float get(long entity, FloatField field) {
        return FloatBits.toFloat(raw(entity, Internals.of(field)));
    }

    public <T> T get(long entity, ValueField<T> field) {
        ValueSpec<T> spec = Internals.of(field);
        int lane = engine.schema().lane(spec.first());
        return spec.codec().read(shown, lane, rowWith(entity, lane));
    }

    public float[] get(long entity, RotationField field, float[] into) {
        int lane = engine.schema().lane(Internals.of(field).get(0));
        return Quaternions.normalise(Quaternions.read(shown, lane, rowWith(entity, lane), into));
    }

    private int rowWith(long entity, int lane) {
        int row = engine.table().row(entity);
        if (row == Table.NO_ROW) {
            throw EntityIds.missing(entity);
        }
        engine.checkHas(lane, row);
        return row;
    }
}
