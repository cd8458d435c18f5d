package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.FuzzedServer.Order;
import dev.sidestep.netcode.FuzzedServer.Shout;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.testing.Diagnostics;
import java.time.DayOfWeek;
import java.util.List;

/** A client of the {@link FuzzedServer}'s game, which plays, talks, draws every frame and in the end leaves the cell. */
final class FuzzedClient implements PacketTarget.Side {
    private static final int LEAVING_FRAME = 70;

    private final Player player = new Player();
    private final Client client;
    private final Impostor impostor;
    private int frames;

    FuzzedClient(PacketTarget.Options options) {
        SeededNetwork network = new SeededNetwork(2);
        MemoryTransport far = network.listen();
        MemoryTransport end = network.connect(far);
        Client.Builder builder = Client.builder(end)
                .game(FuzzedServer.GAME)
                .messages(FuzzedServer.MESSAGES)
                .remoteMode(options.simulatesRemotes() ? RemoteMode.SIMULATE : RemoteMode.INTERPOLATE)
                .listener(player);
        client = (options.keyed() ? builder.token(SecretsTarget.token(1)) : builder).build();
        player.client = client;
        player.eachTick = controls -> {
            controls.set(Pilot.PUSH_X, frames % 3 - 1);
            controls.set(Pilot.AIM, frames << 22);
            controls.set(Pilot.FIRE, frames % 12 == 0);
            controls.set(Pilot.HOP, frames % 14 == 0);
        };
        impostor = options.authenticated()
                ? new Impostor.Insider(far, options.keyed(), client::poll)
                : new Impostor.Stranger(far, end.address());
    }

    @Override
    public Impostor impostor() {
        return impostor;
    }

    @Override
    public void poll(long nowNs) {
        client.poll(nowNs);
        if (++frames % 10 == 0) {
            Shout shout = new Shout("hé", frames, 0.5);
            client.send(shout);
            client.send(new Order(List.of(shout, shout), DayOfWeek.FRIDAY, -frames, frames == LEAVING_FRAME));
        }
        if (client.hasSimulation()) {
            client.simulation().forEach(Puck.class, this::draw);
        }
    }

    private void draw(long entity) {
        View view = client.view();
        assertThat(view.getDouble(entity, Puck.X) + Diagnostics.newestReceived(client, entity, Puck.Y))
                .isFinite();
    }

    @Override
    public boolean finish() {
        client.close();
        return client.count(Counter.SNAPSHOTS) > 0;
    }
}
