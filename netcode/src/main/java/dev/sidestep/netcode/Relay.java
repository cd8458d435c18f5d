package dev.sidestep.netcode;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.EventListener;
import dev.sidestep.ecs.internal.PredictionListener;
import dev.sidestep.netcode.internal.client.Change;
import dev.sidestep.netcode.internal.client.Misprediction;
import dev.sidestep.netcode.internal.client.WorldListener;
import org.jspecify.annotations.Nullable;

/** Passes what happens in a client's copy of one cell on to the game's listener. */
final class Relay implements WorldListener, EventListener, PredictionListener<Event> {
    private final Client client;
    private final ClientListener listener;
    private @Nullable Correction correction;

    Relay(Client client, ClientListener listener) {
        this.client = client;
        this.listener = listener;
    }

    @Override
    public void entityChanged(Change change, long entity) {
        switch (change) {
            case SPAWNED, ENTERED_VIEW -> listener.onAppear(client, entity, change == Change.SPAWNED);
            case DESPAWNED, LEFT_VIEW -> listener.onDisappear(client, entity, change == Change.DESPAWNED);
            case TELEPORTED -> listener.onTeleport(client, entity);
        }
    }

    @Override
    public void avatarChanged(long entity) {
        listener.onAvatarChange(client, entity);
    }

    @Override
    public void beforeTick() {
        listener.beforeTick(client);
    }

    @Override
    public void afterTick() {
        listener.afterTick(client);
    }

    @Override
    public void corrected(Misprediction misprediction) {
        if (correction == null) {
            correction = new Correction(misprediction);
        }
        listener.onCorrection(client, correction);
    }

    @Override
    public void onEvent(Event event) {
        listener.onEvent(client, event);
    }

    @Override
    public void onEventConfirmed(Event event) {
        listener.onEventConfirmed(client, event);
    }

    @Override
    public void onEventWithdrawn(Event event) {
        listener.onEventWithdrawn(client, event);
    }
}
