package dev.sidestep.netcode.testing;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.SequenceBuffer;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.TableCopy;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.storage.Table;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.render.RenderState;
import dev.sidestep.netcode.internal.codec.SampleLayout;
import dev.sidestep.netcode.internal.server.TickObserver;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A test helper for a server and clients that share one thread. It keeps its own copy of a cell's last few seconds, apart
 * from all that replication uses, and holds what clients decode and draw against that. The copy costs a few hundred times
 * the memory of the simulation.
 */
public final class SyncAudit {
    private static final int KEPT_TICKS = 256;
    private static final int NO_ROW = Table.NO_ROW;

    private final Cell cell;
    private final Engine engine;
    private final Schema schema;
    private final SequenceBuffer ticks = new SequenceBuffer(KEPT_TICKS);
    private final @Nullable TableCopy[] copies = new TableCopy[KEPT_TICKS];
    private final Set<Client> watched = Collections.newSetFromMap(new WeakHashMap<>());

    /** What clients held when the cell was restored. Packets of the state that it replaced may still reach those. */
    private final Set<ClientWorld> outdated = Collections.newSetFromMap(new WeakHashMap<>());

    private long checked;
    private long mismatches;

    /**
     * Starts to keep the cell's last 256 ticks.
     *
     * @throws IllegalStateException if the cell has no simulation
     */
    public SyncAudit(Cell cell) {
        this.cell = cell;
        engine = Internals.of(cell.simulation());
        schema = engine.schema();
        Internals.of(cell).observers.add(new TickObserver() {
            @Override
            public void afterTick() {
                keepTick();
            }

            @Override
            public void beforeRestore() {
                ticks.clear();
                watched.forEach(client -> outdated.add(Internals.of(client).world));
            }
        });
    }

    /** Checks every entity state that a client decodes in this cell from now on. A client has one audit at a time. */
    public void watch(Client client) {
        watched.add(client);
        Internals.of(client).sampleObserver = (entity, tick, layout, values, offset) -> {
            if (isHere(client)) {
                check(entity, tick, layout, values, offset);
            }
        };
    }

    /** How many decoded states have been checked. */
    public long checkedStates() {
        return checked;
    }

    /** How many of them differed from what the server held for that tick, after quantising. */
    public long mismatches() {
        return mismatches;
    }

    /**
     * Reports, for each other entity with a position, how far from where the server had it the client now draws it, at
     * the moment shown. An entity that spawns, ends or teleports in that very tick has no such place and is left out.
     */
    public void measureRemoteErrors(Client client, DoubleConsumer errorUnits) {
        ClientWorld world = Internals.of(client).world;
        if (world == null || !isHere(client)) {
            return;
        }
        RenderState renderState = world.renderState;
        double wholeTicks = Math.floor(renderState.interpolationTime());
        TableCopy from = copyOf(renderState.cadence.originTick() + (long) wholeTicks);
        TableCopy to = from == null ? null : copyOf(from.tick() + 1);
        if (from == null || to == null) {
            return;
        }
        Table shown = Internals.of(client.simulation()).table();
        for (int i = 0; i < renderState.knownCount(); i++) {
            long entity = renderState.remoteAt(i);
            if (entity == Simulation.NO_ENTITY) {
                continue;
            }
            int fromRow = rowIn(from, entity);
            int toRow = rowIn(to, entity);
            if (fromRow == NO_ROW
                    || toRow == NO_ROW
                    || !schema.isPlaced(from.mask(fromRow) & to.mask(toRow))
                    || from.value(Identity.TELEPORTS_LANE, fromRow) != to.value(Identity.TELEPORTS_LANE, toRow)) {
                continue;
            }
            double squared = 0;
            for (int axis = 0; axis < schema.dimensions(); axis++) {
                int lane = schema.positionLane(axis);
                FieldSpec field = schema.field(lane);
                double start = field.toNumber(from.value(lane, fromRow));
                double truth = start
                        + (field.toNumber(to.value(lane, toRow)) - start)
                                * (renderState.interpolationTime() - wholeTicks);
                double error = field.toNumber(renderState.value(shown.row(entity), lane, true)) - truth;
                squared += error * error;
            }
            errorUnits.accept(Math.sqrt(squared) / Fixed.ONE);
        }
    }

    private boolean isHere(Client client) {
        return cell.name().equals(client.cellName().orElse(null)) && !outdated.contains(Internals.of(client).world);
    }

    private void keepTick() {
        int place = ticks.put(engine.tick());
        TableCopy copy = copies[place];
        if (copy == null) {
            copy = new TableCopy(schema);
            copies[place] = copy;
        }
        copy.save(engine);
    }

    private void check(long entity, long tick, SampleLayout layout, int[] values, int offset) {
        TableCopy copy = copyOf(tick);
        if (copy == null && tick <= engine.tick()) {
            return;
        }
        int row = copy == null ? NO_ROW : rowIn(copy, entity);
        boolean matches = copy != null && row != NO_ROW && copy.mask(row) == layout.mask;
        for (int i = 0; copy != null && matches && i < layout.stateWidth; i++) {
            FieldSpec field = layout.field(i);
            int exact = copy.value(layout.lanes[i], row);
            matches = values[offset + i] == (layout.isQuantised() ? field.toSample(exact) : exact);
        }
        checked++;
        mismatches += matches ? 0 : 1;
    }

    private @Nullable TableCopy copyOf(long tick) {
        int place = ticks.find(tick);
        return place == SequenceBuffer.ABSENT ? null : copies[place];
    }

    private int rowIn(TableCopy copy, long entity) {
        int liveRow = engine.table().row(entity);
        if (liveRow != NO_ROW && liveRow < copy.rowLimit() && copy.id(liveRow) == entity) {
            return liveRow;
        }
        for (int row = 0; row < copy.rowLimit(); row++) {
            if (copy.id(row) == entity && copy.mask(row) != 0) {
                return row;
            }
        }
        return NO_ROW;
    }
}
