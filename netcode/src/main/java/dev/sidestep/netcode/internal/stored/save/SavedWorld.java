package dev.sidestep.netcode.internal.stored.save;

import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.Entities;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.RootIds;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
import dev.sidestep.netcode.internal.stored.state.Header;
import dev.sidestep.netcode.internal.stored.state.SchemaMapping;
import dev.sidestep.netcode.internal.stored.state.Stage;
import dev.sidestep.netcode.internal.stored.state.StateCodec;
import dev.sidestep.netcode.internal.stored.state.StateCopier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** The state in a save, decoded and checked. */
public final class SavedWorld {
    public final Header header;

    private final StateCodec state;
    private final RootIds rootIds;
    private final Set<Long> avatars = new HashSet<>();

    static void write(Engine engine, long[] avatars, ChunkEncoder out) {
        new StateCodec(engine.schema().laneCount()).writeChange(Stage.INPUTS, engine.table(), out);
        int[] generations = engine.entities().rootIds().generations();
        out.number(generations.length);
        Arrays.stream(generations).forEach(out::number);
        out.number(avatars.length);
        Arrays.stream(avatars).forEach(out::bits);
    }

    SavedWorld(Header header, ChunkDecoder in) {
        this.header = header;
        state = new StateCodec(header.laneCount());
        state.readChange(Stage.INPUTS, in);
        int[] generations = new int[in.count(Math.min(EntityIds.INDEX_COUNT, in.remainingBytes()))];
        Arrays.setAll(generations, index -> in.count(EntityIds.MAX_GENERATION));
        rootIds = RootIds.of(generations, livingRoots(generations));
        for (int left = in.count(state.rows()); left > 0; left--) {
            avatars.add(in.bits());
        }
        if (in.remainingBytes() > 0) {
            throw RecordingFailure.damaged("more follows its state");
        }
    }

    /** Refuses ids that would clash with each other, or with those that are handed out later. */
    private BitSet livingRoots(int[] generations) {
        BitSet living = new BitSet();
        Set<Long> ids = new HashSet<>();
        for (int row = 0; row < state.rows(); row++) {
            if (state.mask(row) == 0) {
                continue;
            }
            long id = state.id(row);
            int index = EntityIds.index(id);
            boolean isRoot = EntityIds.lineage(id) == 0;
            boolean isOfMatch = EntityIds.root(id) == EntityIds.MATCH;
            boolean isIssued = isOfMatch
                    || (index < generations.length
                            && EntityIds.generation(id) != 0
                            && (!isRoot || EntityIds.generation(id) == generations[index]));
            if (!isIssued || !ids.add(id)) {
                throw RecordingFailure.damaged("an entity is not valid");
            }
            if (isRoot && !isOfMatch) {
                living.set(index);
            }
        }
        return living;
    }

    /** Refuses a game that shares no component with the save, and so would be given only empty entities. */
    public void checkFits(Schema schema) {
        int[] components = new SchemaMapping(header, schema).components;
        if (components.length > 1 && Arrays.stream(components).noneMatch(component -> component > 0)) {
            throw new IllegalArgumentException("the save is of another game: this one has none of its components");
        }
    }

    /** Replaces all that a simulation holds. */
    public void restore(Engine engine) {
        Table table = engine.table();
        Entities entities = engine.entities();
        // An entity that stayed would keep its values of the fields that the save does not know.
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row)) {
                entities.destroy(row);
            }
        }
        engine.setTick(header.firstTick());
        new StateCopier(state, new SchemaMapping(header, engine.schema()), engine.schema()).copyTo(engine);
        if (!engine.schema().isMatch(EntityIds.MATCH) && table.row(EntityIds.MATCH) != Table.NO_ROW) {
            entities.destroy(table.row(EntityIds.MATCH));
        }
        entities.rootIds().copyFrom(rootIds);
        for (int row = 0; row < table.rowLimit(); row++) {
            if (table.isAlive(row) && avatars.contains(table.id(row))) {
                engine.table().releaseKeys(row);
            }
        }
        engine.pendingEvents().clear();
        // Ticks that run again from here are no replay, so their events are delivered again.
        engine.ledger().settleThrough(Long.MAX_VALUE);
    }
}
