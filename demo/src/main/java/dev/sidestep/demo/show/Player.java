package dev.sidestep.demo.show;

import dev.sidestep.demo.game.GameEvents;
import dev.sidestep.demo.game.Guest;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.game.PlainText;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.demo.picture.Effects;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Scene;
import dev.sidestep.demo.report.Figure;
import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.run.Reconnector;
import dev.sidestep.demo.run.StallMeter;
import dev.sidestep.ecs.Event;
import dev.sidestep.movement.component.MovementEvents;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Correction;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.View;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The person at the window, as the netcode sees them: a client, and what its callbacks have told. */
final class Player implements ClientListener, AutoCloseable {
    private static final float FRAG_FADE_SECONDS = 1.5f;

    final Reconnector connection;
    final Guest guest;
    final Effects effects = new Effects();
    final NetGraph graph = new NetGraph();
    final StallMeter stalls = new StallMeter();
    final StallMeter.Watch stall = stalls.newWatch();

    /** The one whose game is shown. */
    Client client;

    /** Null outside the arena. */
    @Nullable
    Pilot pilot;

    /** Why the connection was refused or has ended for good, as a phrase, if it has. */
    @Nullable
    String farewell;

    String causeOfDeath = "";
    String victim = "";

    /** From 1 at a frag down to 0. */
    float fragFade;

    /** Those that the server has confirmed. */
    int dodges;

    /** How near a body must be to be predicted, as the server last said. */
    double predictWithinUnits;

    private RemoteMode remoteMode;
    private boolean predictsNearby = true;
    private long heardPackets;
    private float silentSeconds;

    Player(String name, RemoteMode remoteMode, Supplier<Client.Builder> clients) {
        this.remoteMode = remoteMode;
        guest = new Guest(name);
        connection = Reconnector.of(
                () -> guest.prepare(clients.get()).remoteMode(this.remoteMode).listener(this));
        client = connection.client();
    }

    void poll(long nowNs, float seconds) {
        connection.poll(nowNs);
        if (farewell == null && connection.end() != null) {
            farewell = loss();
        }
        stall.afterFrame(connection, nowNs);
        graph.sample(client, stall.hasSnapshots(), nowNs);
        fragFade = Math.max(0, fragFade - seconds / FRAG_FADE_SECONDS);
        silentSeconds = client.count(Counter.RECEIVED_PACKETS) == heardPackets ? silentSeconds + seconds : 0;
        heardPackets = client.count(Counter.RECEIVED_PACKETS);
    }

    /** Why there is no connection now, as a phrase, if there is none. */
    @Nullable
    String loss() {
        Reconnector.Loss why = connection.loss();
        if (why == null) {
            return null;
        }
        String plain = PlainText.of(why.detail(), Messages.MAX_CHAT_LENGTH);
        return why.reason().description() + (plain.isEmpty() ? "" : ": " + plain);
    }

    Report report() {
        Report report = new Report()
                .count(Figure.CONNECTED, connection.client().isInCell() ? 1 : 0)
                .count(Figure.RECONNECTS, connection.reconnects())
                .count(Figure.SNAPSHOTS, connection.count(Counter.SNAPSHOTS))
                .count(Figure.CORRECTIONS, connection.count(Counter.AVATAR_CORRECTIONS))
                .onlyIf(connection.count(Counter.SNAPSHOTS) > 0, Figure.CORRECTIONS)
                .count(Figure.DODGES, dodges);
        stalls.addTo(report);
        return report;
    }

    /** How long nothing has come from the server. */
    float silentSeconds() {
        return silentSeconds;
    }

    /** Whether there is a body to look out of. */
    boolean isInArena() {
        return client.hasSimulation() && client.simulation().exists(client.avatar());
    }

    /** This frame, once the player {@link #isInArena}. */
    Scene scene(boolean withGhosts) {
        View view = client.view();
        Scoreboard names = guest.scoreboard();
        Fighter predicted = Fighter.of(client.avatar(), view::getDouble, names);
        Fighter viewer = pilot == null ? predicted : pilot.aim(predicted);
        Scene scene = Scene.of(guest.instagib(), client.simulation(), view::getDouble, view.shownTick(), names, viewer);
        return withGhosts ? scene.withGhosts(ghosts()) : scene;
    }

    private List<Scene.Ghost> ghosts() {
        Fighter.Source received = (entity, field) -> Diagnostics.newestReceived(client, entity, field);
        return Fighter.living(client.simulation(), received, guest.scoreboard()).stream()
                .map(fighter -> new Scene.Ghost(fighter, client.view().isPredicted(fighter.entity())))
                .toList();
    }

    void setRemoteMode(RemoteMode mode) {
        remoteMode = mode;
        client.setRemoteMode(mode);
    }

    /** Asks the arena to let this player predict nearby bodies, or not. */
    void predictNearby(boolean on) {
        predictsNearby = on;
        if (client.hasSimulation()) {
            client.send(new Messages.PredictNearby(on));
        }
    }

    @Override
    public void onJoin(Client client) {
        if (!client.equals(this.client)) {
            this.client = client;
            client.setRemoteMode(remoteMode);
            graph.restart();
        }
        guest.onJoin(client);
        effects.clear();
        predictNearby(predictsNearby);
        Pilot earlier = pilot;
        pilot = client.hasSimulation() ? new Pilot(client.controls(), guest.instagib()) : null;
        if (pilot != null && earlier != null) {
            pilot.takeOver(earlier);
        }
    }

    @Override
    public void onMessage(Client client, Record message) {
        guest.onMessage(client, message);
        if (message instanceof Messages.Frag frag
                && frag.shooter() == client.avatar()
                && frag.victim() != client.avatar()) {
            victim = guest.scoreboard().nameOf(frag.victim());
            fragFade = 1;
        } else if (message instanceof Messages.PredictingWithin answer) {
            predictWithinUnits = answer.units();
        }
    }

    @Override
    public void onEvent(Client client, Event event) {
        effects.show(event, client.avatar());
        if (!event.isPredicted()) {
            guest.scoreboard().accept(event, client.simulation().tick());
        }
        boolean isOwn = event.source() == client.avatar();
        if (event.is(GameEvents.KILLED) && isOwn) {
            long shooter = event.get(GameEvents.SHOOTER);
            causeOfDeath = shooter == client.avatar()
                    ? "You died"
                    : "Fragged by " + guest.scoreboard().nameOf(shooter);
        } else if (event.is(GameEvents.RESPAWNED) && isOwn && pilot != null) {
            pilot.face(event.get(GameEvents.FACING));
        }
    }

    @Override
    public void onEventConfirmed(Client client, Event event) {
        guest.scoreboard().accept(event, client.simulation().tick());
        if (event.is(MovementEvents.DODGED) && event.source() == client.avatar()) {
            dodges++;
        }
    }

    @Override
    public void onCorrection(Client client, Correction correction) {
        graph.note(correction);
    }

    @Override
    public void close() {
        connection.close();
    }
}
