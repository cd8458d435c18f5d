package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.ecs.internal.engine.SystemFailure;
import dev.sidestep.ecs.internal.engine.SystemPass;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import org.jspecify.annotations.Nullable;

/** Joins a {@link SimSystem} to its simulation: passes the engine's calls on to it, and names it in whatever it throws. */
final class SystemBinding extends SystemPass {
    final Engine engine;
    final int tickRateHz;
    final EventWriter events;

    private final SimSystem system;
    private final Rows rows;
    private final @Nullable Rows[] rowsOfComponent;
    private int capacityOfColumns;

    SystemBinding(SimSystem system, Engine engine, int tickRateHz) {
        super(Names.of(system.getClass()), engine.table(), system.getSubscription());
        this.system = system;
        this.engine = engine;
        this.tickRateHz = tickRateHz;
        events = new EventWriter(engine);
        rows = new Rows(new RowList(engine.table()));
        rowsOfComponent = new Rows[engine.schema().components().size()];
    }

    /** Between ticks, several threads may query a system at once. */
    synchronized Rows rowsWith(int component) {
        Rows found = rowsOfComponent[component];
        if (found == null) {
            found = new Rows(engine.entities().rowsWith(component));
            rowsOfComponent[component] = found;
        }
        if (!engine.isTicking()) {
            engine.entities().findRunsOf(component);
        }
        return found;
    }

    @Override
    protected void process(RowList list) {
        try {
            rows.point(list);
            refreshColumns();
            system.runTurn(rows);
        } catch (Exception e) {
            throw failure(list.size() == 1 ? list.get(0) : Table.NO_ROW, e);
        }
    }

    @Override
    protected void entered(int row) {
        try {
            refreshColumns();
            system.entered(row);
        } catch (Exception e) {
            throw failure(row, e);
        }
    }

    @Override
    protected void left(int row) {
        try {
            refreshColumns();
            system.left(row);
        } catch (Exception e) {
            throw failure(row, e);
        }
    }

    @Override
    protected void overwritten(int row) {
        try {
            refreshColumns();
            system.overwritten(row);
        } catch (Exception e) {
            throw failure(row, e);
        }
    }

    private SystemFailure failure(int row, Exception cause) {
        long entity =
                row == Table.NO_ROW ? Simulation.NO_ENTITY : engine.table().id(row);
        return new SystemFailure(system.getClass(), engine.tick(), entity, cause);
    }

    private void refreshColumns() {
        if (capacityOfColumns != engine.table().capacity()) {
            system.findColumns();
            capacityOfColumns = engine.table().capacity();
        }
    }
}
