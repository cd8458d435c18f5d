package dev.sidestep.netcode.internal.server;

import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.engine.Engine;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Declarations;
import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.message.MessageLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cell behind its public face: its members, and the calls to its game code, whose failure closes only this cell. */
public final class ServerCell {
    public final ServerCore server;
    public final String name;

    /** Oldest first. */
    public final List<ServerConnection> members = new ArrayList<>();

    /** The public object that stands for this one. */
    public final Object facade;

    /** What the game's code threw. */
    public @Nullable Throwable failure;

    final CellOptions options;
    final CellHooks hooks;
    final CellCallbacks callbacks;
    final @Nullable CellSimulation simulation;

    private @Nullable Consumer<Engine> awaitedRestore;
    private boolean closed;

    /** Opens a cell, which ticks from the server's next poll on. */
    public ServerCell(
            ServerCore server,
            String name,
            CellOptions options,
            CellHooks hooks,
            CellCallbacks callbacks,
            Object facade) {
        this.server = server;
        this.name = name;
        this.options = options;
        this.hooks = hooks;
        this.callbacks = callbacks;
        this.facade = facade;
        simulation = options.game == null ? null : new CellSimulation(this, options.game);
        hooks.restorer = this::requestRestore;
        server.cells.add(this);
    }

    public CellSimulation simulated() {
        if (simulation == null) {
            throw new IllegalStateException(this + " has no simulation: open it with a game");
        }
        return simulation;
    }

    public void broadcast(Record message) {
        MessageCodec.Encoded encoded = hooks.messages.encode(message, MessageLimits.MAX_SERVER_MESSAGE_BYTES);
        members.forEach(member -> member.send(encoded));
        hooks.observers.forEach(observer -> observer.broadcast(encoded));
    }

    public boolean isOpen() {
        return !closed;
    }

    public void close() {
        if (!closed) {
            closed = true;
            server.connections.cellClosed(this);
            if (members.isEmpty() && !server.polls.isRunning()) {
                freeze();
            }
        }
    }

    private void requestRestore(Consumer<Engine> replacement) {
        if (closed) {
            throw new IllegalStateException(this + " is closed");
        }
        awaitedRestore = replacement;
        if (members.isEmpty() && !server.polls.isRunning()) {
            restore();
        } else {
            server.connections.restoreLater(this);
        }
    }

    /** Every client starts a new visit, so nothing that either side holds of the old state is used again. */
    void restore() {
        Consumer<Engine> replacement = awaitedRestore;
        awaitedRestore = null;
        if (replacement == null || closed) {
            return;
        }
        List<ServerConnection> visitors = server.connections.all.stream()
                .filter(connection -> connection.cell == this)
                .toList();
        visitors.forEach(ServerConnection::endMembership);
        guarded(() -> {
            if (!closed) {
                hooks.observers.forEach(TickObserver::beforeRestore);
                simulated().restore(replacement);
                callbacks.restored();
            }
        });
        visitors.stream().filter(visitor -> visitor.closeReason == null).forEach(visitor -> visitor.enter(this));
    }

    /** Called when the last handler that could change the simulation has returned. */
    void freeze() {
        if (simulation != null) {
            Internals.of(simulation.simulation).access().refuseWrites(this + " is closed");
        }
    }

    /** @param cadence that of the invited client, if the cell has a simulation */
    Control.Enter invitation(@Nullable Cadence cadence) {
        List<Control.Declared> declarations = new ArrayList<>(hooks.messages.declarations());
        if (cadence == null) {
            return new Control.Enter(name, 0, 0, 0, 0, options.inputBufferMillis, declarations);
        }
        declarations.addAll(Declarations.of(Internals.of(simulated().simulation.game())));
        return new Control.Enter(
                name,
                cadence.tickRateHz(),
                cadence.ticksPerSnapshot(),
                cadence.originTick(),
                options.ticksPerInputPacket,
                options.inputBufferMillis,
                declarations);
    }

    void add(ServerConnection member) {
        members.add(member);
        guarded(() -> callbacks.joined(member));
    }

    void markAway(ServerConnection member) {
        guarded(() -> callbacks.wentAway(member));
    }

    void rejoin(ServerConnection member) {
        guarded(() -> callbacks.rejoined(member));
    }

    void remove(ServerConnection member) {
        members.remove(member);
        guarded(() -> {
            callbacks.left(member);
            if (simulation != null) {
                for (long avatar : member.choices.avatars) {
                    simulation.simulation.despawn(avatar);
                }
            }
        });
    }

    void deliver(ServerConnection member, Record message) {
        guarded(() -> callbacks.message(member, message));
    }

    /** Runs game code, and closes this cell if that throws. */
    void guarded(Runnable gameCode) {
        try {
            if (failure == null) {
                gameCode.run();
            }
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            failure = e;
            server.connections.cellFailed(this);
            close();
        }
    }

    @Override
    public String toString() {
        return "cell \"" + name + "\"";
    }
}
