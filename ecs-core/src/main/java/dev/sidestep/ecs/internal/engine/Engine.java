package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.artemis.FlushStrategy;
import dev.sidestep.ecs.internal.artemis.GuardedWorld;
import dev.sidestep.ecs.internal.event.EventLedger;
import dev.sidestep.ecs.internal.event.EventLog;
import dev.sidestep.ecs.internal.guard.AccessGuard;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.EntityIds;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.FloatBits;
import dev.sidestep.ecs.internal.schema.Identity;
import dev.sidestep.ecs.internal.schema.Quaternions;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.ecs.internal.schema.ValueSpec;
import dev.sidestep.ecs.internal.storage.RowList;
import dev.sidestep.ecs.internal.storage.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Runs ticks: over the whole world on an authority, and over a short list of rows on a client. */
public final class Engine {
    /** Hears of each predicted random number, by the lane and the row that hold its sequence. */
    public interface DrawObserver {
        void drew(SystemPass pass, int lane, int row);
    }

    private final Schema schema;
    private final Table table;
    private final Entities entities;
    private final Attachments attachments;
    private final EventLedger ledger;
    private final AccessGuard access = new AccessGuard();
    private final SecretSeeds secretSeeds = new SecretSeeds(this);
    private final int maxSpawnsPerTick;
    private final IntPredicate isAlive;
    private EventLog pendingEvents;
    private EventLog tickEvents;
    private long tick;
    private int spawnsThisTick;
    private boolean ticking;
    private @Nullable RowList scope;
    private @Nullable SystemPass runningPass;
    private @Nullable DrawObserver drawObserver;
    private @Nullable Consumer<String> passObserver;
    private LongFunction<Audience> audienceOf = entity -> Audience.NOBODY;
    private boolean mayDespawn;
    private boolean scopeHasDead;

    public Engine(
            Schema schema, int maxSpawnsPerTick, GuardedWorld world, FlushStrategy strategy, EventLedger.Sink sink) {
        this.schema = schema;
        this.maxSpawnsPerTick = maxSpawnsPerTick;
        table = new Table(schema);
        entities = new Entities(schema, table, world, strategy, access);
        attachments = new Attachments(schema, table, entities);
        ledger = new EventLedger(schema, sink);
        pendingEvents = new EventLog(schema);
        tickEvents = new EventLog(schema);
        isAlive = table::isAlive;
    }

    public Schema schema() {
        return schema;
    }

    public Table table() {
        return table;
    }

    public Entities entities() {
        return entities;
    }

    public Attachments attachments() {
        return attachments;
    }

    /** For a client: the narrowest audience that it belongs to for each entity. An authority has every field. */
    public void setAudiences(LongFunction<Audience> narrowest) {
        audienceOf = narrowest;
    }

    public boolean isSent(int lane, int row) {
        return schema.hasLane(table.mask(row), lane)
                && schema.field(lane).audience().includes(audienceOf.apply(table.id(row)));
    }

    public AccessGuard access() {
        return access;
    }

    public EventLedger ledger() {
        return ledger;
    }

    /** The events of the tick that ran last. */
    public EventLog tickEvents() {
        return tickEvents;
    }

    /** The events of the tick that is running, or runs next. */
    public EventLog pendingEvents() {
        return pendingEvents;
    }

    /** The tick that is running, or that ran last. */
    public long tick() {
        return tick;
    }

    public void setTick(long tick) {
        this.tick = tick;
    }

    public boolean isTicking() {
        return ticking;
    }

    /** Whether an authority's tick is running. */
    public boolean isSteppingAll() {
        return ticking && scope == null;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isRunning(SystemPass pass) {
        return runningPass == pass;
    }

    public SecretSeeds secretSeeds() {
        return secretSeeds;
    }

    /** For checks: tells the observer of each draw of predicted dice. */
    public void observeDraws(DrawObserver observer) {
        drawObserver = observer;
    }

    public void drew(int lane, int row) {
        if (drawObserver != null && runningPass != null) {
            drawObserver.drew(runningPass, lane, row);
        }
    }

    public void addPass(SystemPass pass) {
        entities.passes().add(pass);
    }

    /** For checks: calls the observer with each system's name once that system's changes are applied. */
    public void observePasses(Consumer<String> observer) {
        passObserver = observer;
    }

    /** Whether any entity matches any system, as of the last flush. */
    public boolean hasWork() {
        return entities.passes().stream().anyMatch(SystemPass::hasMembers);
    }

    public void stepAll() {
        entities.findArtemisEdits();
        secretSeeds.seedNewcomers();
        run(null, true);
    }

    /** Simulates only these rows. What they spawn joins the list, and what is despawned leaves it. */
    public void stepPredicted(RowList rows) {
        run(rows, true);
    }

    /** Simulates other players' rows. A despawn is ignored, since a snapshot brings it in time. What they spawn joins the list. */
    public void stepRemote(RowList rows) {
        run(rows, false);
    }

    private void run(@Nullable RowList rows, boolean despawns) {
        if (ticking) {
            throw new IllegalStateException("a tick cannot start inside another");
        }
        // Growing now keeps the columns in place while systems hold them.
        table.reserve(maxSpawnsPerTick);
        entities.flush();
        tick++;
        spawnsThisTick = 0;
        scope = rows;
        mayDespawn = despawns;
        ticking = true;
        try {
            runPasses(rows);
        } finally {
            ticking = false;
            scope = null;
            runningPass = null;
        }
        EventLog finished = pendingEvents;
        pendingEvents = tickEvents;
        pendingEvents.clear();
        tickEvents = finished;
    }

    private void runPasses(@Nullable RowList rows) {
        attachments.follow(rows);
        attachments.passInputsOn(rows);
        List<SystemPass> passes = entities.passes();
        for (int i = 0; i < passes.size(); i++) {
            beginTurn(passes.get(i));
            if (rows == null) {
                passes.get(i).runAll();
            } else {
                passes.get(i).run(rows);
                if (scopeHasDead) {
                    scopeHasDead = false;
                    rows.retain(isAlive);
                }
            }
            runningPass = null;
            entities.flush();
            attachments.follow(rows);
            if (passObserver != null) {
                passObserver.accept(passes.get(i).system());
            }
        }
        attachments.releaseVehicles();
        if (rows != null) {
            entities.placeGrids().catchUpAll(rows);
        }
    }

    private void beginTurn(SystemPass pass) {
        runningPass = pass;
        for (int i = 0; i < pass.grids().size(); i++) {
            entities.placeGrids().catchUp(pass.grids().get(i), scope);
        }
    }

    /** Spawns a child of the entity in {@code parentRow}, and returns its row. */
    public int spawn(int parentRow) {
        if (ticking && ++spawnsThisTick > maxSpawnsPerTick) {
            throw new IllegalStateException("systems spawned more than " + maxSpawnsPerTick
                    + " entities in one tick: raise Game.Builder.maxSpawnsPerTick");
        }
        int row = entities.createChild(parentRow);
        if (scope != null) {
            scope.insert(row);
        }
        return row;
    }

    public void despawn(int row) {
        if (schema.isMatch(table.id(row))) {
            throw new IllegalArgumentException("the match cannot be despawned");
        }
        if (table.isAlive(row) && (scope == null || mayDespawn)) {
            entities.destroy(row);
            scopeHasDead = scope != null;
        }
    }

    public void markTeleported(int row) {
        int[] teleports = table.column(Identity.TELEPORTS_LANE);
        teleports[row] = (teleports[row] + 1) & ((1 << Identity.TELEPORTS_BITS) - 1);
        entities.markOverwritten(row);
    }

    /** Writes a field, refusing a value outside its range or a component that the entity lacks. */
    public void set(int lane, int row, int value) {
        checkHas(lane, row);
        if (!schema.field(lane).allows(value)) {
            throw new EntityFault(table.id(row), schema.outOfRange(lane, value).getMessage());
        }
        table.column(lane)[row] = value;
    }

    public long getLong(int lane, int row) {
        return FieldSpec.joinLanes(table.column(lane)[row], table.column(lane + 1)[row]);
    }

    public void setLong(int lane, int row, long value) {
        checkHas(lane, row);
        table.column(lane)[row] = (int) value;
        table.column(lane + 1)[row] = (int) (value >>> 32);
    }

    public <T> void setValue(ValueSpec<T> field, int row, T value) {
        int lane = schema.lane(field.first());
        checkHas(lane, row);
        field.codec().check(field.name(), value);
        for (int i = 0; i < field.lanes().size(); i++) {
            table.column(lane + i)[row] = field.codec().laneOf(value, i);
        }
    }

    public void setRotation(int lane, int row, float x, float y, float z, float w) {
        double scale = Quaternions.scaleToStore(schema, table, lane, row, x, y, z, w);
        set(lane, row, FloatBits.of((float) (x * scale)));
        set(lane + 1, row, FloatBits.of((float) (y * scale)));
        set(lane + 2, row, FloatBits.of((float) (z * scale)));
        set(lane + 3, row, FloatBits.of((float) (w * scale)));
    }

    public void checkHas(int lane, int row) {
        // A row despawned earlier in the pass is still listed, and a write to it does no harm.
        if (!schema.hasLane(table.mask(row), lane) && table.isAlive(row)) {
            throw new EntityFault(
                    table.id(row),
                    "entity " + EntityIds.describe(table.id(row)) + " has no " + schema.laneName(lane)
                            + ": add the component first");
        }
    }

    /** Writes one tick's input to the input fields that the entity has. */
    public void applyCommand(int row, int[] command) {
        long mask = table.mask(row);
        for (int i = 0; i < schema.inputCount(); i++) {
            int lane = schema.inputLane(i);
            if (schema.hasLane(mask, lane)) {
                table.column(lane)[row] = command[i];
            }
        }
    }

    public long hash() {
        entities.flush();
        RowList all = entities.all();
        long hash = Hash.SEED;
        for (int i = 0; i < all.size(); i++) {
            hash = table.hash(hash, all.get(i));
        }
        return hash;
    }
}
