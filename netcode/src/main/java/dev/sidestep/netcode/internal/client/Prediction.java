package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Engine;
import dev.sidestep.ecs.internal.EntityIds;
import dev.sidestep.ecs.internal.EventLog;
import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.ecs.internal.InputHistory;
import dev.sidestep.ecs.internal.RowList;
import dev.sidestep.ecs.internal.Table;
import dev.sidestep.netcode.internal.client.PredictedHistory.Outcome;
import dev.sidestep.netcode.internal.link.Tally;
import dev.sidestep.netcode.internal.snapshot.Cadence;
import dev.sidestep.netcode.internal.snapshot.EventQueue;
import dev.sidestep.netcode.status.Counter;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the client's own entities ahead of the server. When a snapshot disagrees with what was predicted for its tick, it
 * goes back to that tick, takes the server's state, and plays the same inputs again.
 */
final class Prediction {
    /** The client never runs further than this ahead of its newest snapshot: two seconds or more. */
    final int capacityTicks;

    final InputHistory inputs;
    final PredictedHistory history;

    /** The events that ticks have emitted, replayed ones too, and that the ledger has not yet seen. */
    final EventQueue emitted;

    long avatar;

    private final Engine engine;
    private final Table table;
    private final Cadence cadence;
    private final Replicas replicas;
    private final Scene scene;
    private final Tally tally;
    private final Neighbours neighbours;
    private final RowList rows;
    private final List<Figure> figures = new ArrayList<>();
    private final int[] command;

    Prediction(
            Engine engine,
            Cadence cadence,
            int commandLength,
            Replicas replicas,
            Scene scene,
            long reach,
            Tally tally) {
        this.engine = engine;
        this.cadence = cadence;
        this.replicas = replicas;
        this.scene = scene;
        this.tally = tally;
        table = engine.table();
        capacityTicks = cadence.tickRateHz() <= 64 ? 128 : 256;
        command = new int[commandLength];
        inputs = new InputHistory(capacityTicks, command.length);
        history = new PredictedHistory(engine, capacityTicks);
        neighbours = new Neighbours(engine, capacityTicks, reach);
        emitted = new EventQueue(engine.schema());
        rows = new RowList(table);
    }

    /** Predicts the next tick with a new command. */
    void tick(int[] newCommand) {
        long tick = engine.tick() + 1;
        inputs.put(tick, newCommand);
        neighbours.record(tick, rows);
        step();
        neighbours.recall(tick, rows);
        removeFiguresOfTheGone();
        for (int i = 0; i < rows.size(); i++) {
            scene.stepped(figureAt(rows.get(i)), rows.get(i), time());
        }
    }

    /** Checks a frame against the prediction of its tick, and rolls back if they differ or if forced to. */
    Outcome reconcile(long frame, boolean hasAllPredicted, boolean force, long nowNs) {
        boolean anyReleased = releaseRemotes();
        Outcome outcome = history.amend(cadence.tickOf(frame), replicas, frame, hasAllPredicted);
        if (force || anyReleased || outcome != Outcome.AGREES) {
            tally.add(Counter.REPLAYED_TICKS, engine.tick() - cadence.tickOf(frame));
            replay(cadence.tickOf(frame), engine.tick(), nowNs);
        }
        return outcome;
    }

    /**
     * Starts afresh from a frame, and runs up to a tick with whatever inputs were sent for the ticks between. A frame whose
     * tick was never predicted shows no misprediction.
     */
    Outcome restart(long frame, boolean hasAllPredicted, long toTick, long nowNs) {
        long frameTick = cadence.tickOf(frame);
        releaseRemotes();
        boolean wasPredicted = frameTick <= engine.tick() && history.has(frameTick);
        if (!wasPredicted) {
            history.save(frameTick, rows);
        }
        Outcome outcome = history.amend(frameTick, replicas, frame, hasAllPredicted);
        replay(frameTick, toTick, nowNs);
        return wasPredicted ? outcome : Outcome.AGREES;
    }

    /** Lets go of the entities that are now to be shown as remote ones. They keep their rows, so the game loses nothing. */
    private boolean releaseRemotes() {
        int before = figures.size();
        for (int i = before - 1; i >= 0; i--) {
            Replica replica = replicas.find(figures.get(i).id);
            if (replica != null && !replica.isGone() && !replica.role.isPredicted()) {
                scene.setPredicted(figures.remove(i), false);
            }
        }
        if (figures.size() == before) {
            return false;
        }
        rows.clear();
        for (int i = 0; i < figures.size(); i++) {
            rows.insert(table.row(figures.get(i).id));
        }
        return true;
    }

    /** Takes over the remote entities that are now predicted, before a replay can end them unnoticed. */
    private void claimRemotes() {
        for (int i = 0; i < rows.size(); i++) {
            Figure figure = scene.find(table.id(rows.get(i)));
            if (figure != null && !figure.predicted) {
                claim(figure);
            }
        }
    }

    private Figure claim(Figure figure) {
        scene.setPredicted(figure, true);
        figures.add(figure);
        return figure;
    }

    private void replay(long fromTick, long toTick, long nowNs) {
        engine.entities().beginRollback();
        try {
            history.restore(fromTick, rows);
            claimRemotes();
            engine.setTick(fromTick);
            neighbours.beginReplay(fromTick + 1, toTick, rows);
            while (engine.tick() < toTick) {
                neighbours.recall(engine.tick() + 1, rows);
                step();
            }
            neighbours.endReplay(rows);
        } finally {
            engine.entities().endRollback();
        }
        removeFiguresOfTheGone();
        history.misprediction.distance = 0;
        for (int i = 0; i < rows.size(); i++) {
            Figure figure = figureAt(rows.get(i));
            double distance = scene.corrected(figure, rows.get(i), time(), nowNs);
            if (figure.id == history.misprediction.entity) {
                history.misprediction.distance = distance;
            }
        }
    }

    /** The one tick that prediction and replay both run. Without a command the input holds, as on the server. */
    private void step() {
        int avatarRow = table.row(avatar);
        if (avatarRow != Table.NO_ROW && inputs.get(engine.tick() + 1, command)) {
            engine.applyCommand(avatarRow, command);
        }
        try {
            engine.stepPredicted(rows);
        } catch (RuntimeException e) {
            throw new StepFailure(engine.tick(), e);
        }
        history.save(engine.tick(), rows);
        EventLog events = engine.tickEvents();
        for (int i = 0; i < events.size(); i++) {
            if (willBeTold(events.source(i), events.type(i).audience())) {
                emitted.add(events, i, engine.tick(), true);
            }
        }
    }

    /** Whether the server sends such an event for confirmation. One from a remote entity comes on its own timeline. */
    private boolean willBeTold(long source, Audience audience) {
        Figure figure = scene.find(source);
        boolean isOwn = EntityIds.isOrDescendsFrom(source, avatar);
        return (figure == null || figure.predicted) && audience.includes(isOwn ? Audience.OWNER : Audience.SIMULATORS);
    }

    /** Undoes whatever the systems of remote entities did to predicted ones. */
    void reassert() {
        if (rows.size() > 0) {
            history.restore(engine.tick(), rows);
        }
    }

    long hash() {
        long hash = Hash.SEED;
        for (int i = 0; i < rows.size(); i++) {
            hash = table.hash(hash, rows.get(i));
        }
        return hash;
    }

    private double time() {
        return (double) (engine.tick() - cadence.originTick());
    }

    private Figure figureAt(int row) {
        long id = table.id(row);
        Figure figure = scene.find(id);
        if (figure != null) {
            return figure;
        }
        Replica replica = replicas.find(id);
        return claim(scene.add(id, replica == null || replica.spawned));
    }

    void removeFiguresOfTheGone() {
        for (int i = figures.size() - 1; i >= 0; i--) {
            Figure figure = figures.get(i);
            if (table.row(figure.id) == Table.NO_ROW) {
                Replica replica = replicas.find(figure.id);
                boolean leftView = replica != null && replica.isGone() && !replica.despawned;
                scene.remove(figures.remove(i), !leftView);
            }
        }
    }
}
