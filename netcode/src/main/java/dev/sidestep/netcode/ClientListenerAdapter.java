package dev.sidestep.netcode;

import com.artemis.WorldConfigurationBuilder;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.netcode.internal.client.ClientCallbacks;
import dev.sidestep.netcode.internal.client.ClientWorld;
import dev.sidestep.netcode.internal.client.LocalPlayers;
import dev.sidestep.netcode.internal.client.render.Change;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.poll.HeldFailures;
import dev.sidestep.netcode.internal.session.packet.CloseReason;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes what happens on a client on to the game's listener. What that throws is held until the poll ends, so the engine is
 * never left in the middle of a step, and everything else is still told once.
 */
final class ClientListenerAdapter implements ClientCallbacks {
    /** A method of the listener. Such a reference captures nothing, so it allocates nothing. */
    private interface Call<T> {
        void on(ClientListener listener, Client client, T subject);
    }

    Optional<Disconnect> whyDisconnected = Optional.empty();

    /** Read by a device's thread too. It stays set while the next visit is set up, so that thread meets no gap. */
    volatile @Nullable LocalPlayers players;

    @Nullable
    View view;

    private final Client client;
    private final ClientListener listener;
    private final GameLoader loader;
    private final BiConsumer<Client, WorldConfigurationBuilder> plugin;
    private final HeldFailures failures;
    private @Nullable Correction correction;

    ClientListenerAdapter(Client client, Client.Builder options, HeldFailures failures) {
        this.client = client;
        this.failures = failures;
        listener = options.listener == null ? new ClientListener() {} : options.listener;
        loader = options.loader;
        plugin = options.plugin;
    }

    @Override
    public Game load(Control.Enter cell, byte[] setup) {
        return loader.load(new CellDescription() {
            @Override
            public String cellName() {
                return cell.cell();
            }

            @Override
            public int tickRateHz() {
                return cell.tickRateHz();
            }

            @Override
            public byte[] setup() {
                return setup.clone();
            }
        });
    }

    @Override
    public void configure(WorldConfigurationBuilder world) {
        plugin.accept(client, world);
    }

    @Override
    public void worldChanged(@Nullable ClientWorld world) {
        correction = world == null ? null : new Correction(world.prediction.misprediction);
        players = world == null ? null : world.players;
        view = world == null ? null : new View(world.simulation, world.renderState, Internals.of(client));
    }

    @Override
    public void joined() {
        tell((to, from, unused) -> to.onJoin(from), this);
    }

    @Override
    public void message(Record message) {
        tell(ClientListener::onMessage, message);
    }

    @Override
    public void disconnected(CloseReason why, @Nullable Throwable cause) {
        whyDisconnected = Optional.of(new Disconnect(why, cause));
        tell(ClientListener::onDisconnect, whyDisconnected.get());
    }

    @Override
    public void entityChanged(Change change, long entity) {
        try {
            switch (change) {
                case SPAWNED, ENTERED_VIEW -> listener.onAppear(client, entity, change == Change.SPAWNED);
                case DESPAWNED, LEFT_VIEW -> listener.onDisappear(client, entity, change == Change.DESPAWNED);
                case TELEPORTED -> listener.onTeleport(client, entity);
            }
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
    }

    @Override
    public void avatarChanged(int player, long entity) {
        try {
            listener.onAvatarChange(client, player, entity);
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
    }

    @Override
    public void beforeTick() {
        tell((to, from, unused) -> to.beforeTick(from), this);
    }

    @Override
    public void afterTick() {
        tell((to, from, unused) -> to.afterTick(from), this);
    }

    @Override
    public void corrected() {
        tell(ClientListener::onCorrection, Objects.requireNonNull(correction));
    }

    @Override
    public void onEvent(Event event) {
        tell(ClientListener::onEvent, event);
    }

    @Override
    public void onEventConfirmed(Event event) {
        tell(ClientListener::onEventConfirmed, event);
    }

    @Override
    public void onEventWithdrawn(Event event) {
        tell(ClientListener::onEventWithdrawn, event);
    }

    private <T> void tell(Call<T> call, T subject) {
        try {
            call.on(listener, client, subject);
        } catch (Throwable thrown) {
            failures.add(thrown);
        }
    }
}
