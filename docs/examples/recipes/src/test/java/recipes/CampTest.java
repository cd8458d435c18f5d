package recipes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.Server;
import dev.sidestep.netcode.recording.Save;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.transport.LinkConditioner;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CampTest {
    private static final LinkConditions LAG =
            LinkConditions.PERFECT.withRoundTrip(Duration.ofMillis(150)).withLossPercent(5);
    private static final Level LEVEL = Level.builder()
            .mesh(Mesh.builder().box(-512, -512, -16, 512, 512, 0).build())
            .movingPart(MovingPart.builder(
                            "lift", Mesh.builder().box(100, -64, -8, 500, 64, 4).build())
                    .move(0, 0, 192, 2)
                    .build())
            .spawnPoint(0, 200, 0, 0)
            .spawnPoint(0, 0, 0, 0)
            .spawnPoint(0, -200, 0, 0)
            .build();

    private final List<Client> clients = new ArrayList<>();
    private Server server = Server.builder().messages(Camp.MESSAGES).build();
    private Cell cell = Host.open(server, ArenaRules.builder(LEVEL).build());
    private long nowNs;

    @AfterEach
    void close() {
        clients.forEach(Client::close);
        clients.clear();
        server.close();
    }

    @Test
    void theSecondPlayerRidesTheServersLiftWithNoCorrection() {
        Client sofa = join(11, 2);
        sofa.controls(1).set(Input.FORWARD, 1);
        play(0.6);
        sofa.controls(1).set(Input.FORWARD, 0);
        play(3);

        assertEquals(0, sofa.view().getDouble(sofa.avatar(0), Movement.Z), 0.125);
        assertEquals(196, sofa.view().getDouble(sofa.avatar(1), Movement.Z), 0.125);
        assertEquals(0, sofa.count(Counter.CORRECTIONS));
    }

    @Test
    void playersWhoReturnToANewServerInAnotherOrderGetTheirOwnCharacters() {
        Client sofa = join(11, 2);
        Client solo = join(22, 1);
        cell.simulation().set(sofa.avatar(0), Purse.COINS, 1);
        cell.simulation().set(sofa.avatar(1), Purse.COINS, 2);
        cell.simulation().set(solo.avatar(), Purse.COINS, 3);
        sofa.close();
        play(1);
        assertEquals(1, cell.members().size());
        byte[] saved = Save.of(cell).toBytes();
        close();

        server = Server.builder().messages(Camp.MESSAGES).build();
        cell = Host.resume(server, Save.fromBytes(saved));
        solo = join(22, 1);
        sofa = join(11, 2);

        assertEquals(List.of(1, 2, 3), List.of(coins(sofa, 0), coins(sofa, 1), coins(solo, 0)));
    }

    @Test
    void aRestartedRoundGivesTheCharactersBack() {
        Client solo = join(22, 1);
        cell.simulation().set(solo.avatar(), Purse.COINS, 3);
        Save start = Save.of(cell);
        cell.simulation().set(solo.avatar(), Purse.COINS, 9);
        start.restore(cell);
        play(2);

        assertEquals(3, coins(solo, 0));
    }

    @Test
    void aSecondClaimToACharacterIsTurnedAway() {
        Client first = join(11, 1);
        Client second = join(11, 1);

        assertEquals(
                "these characters are in play",
                second.whyDisconnected().orElseThrow().detail());
        assertTrue(first.isOpen() && cell.simulation().exists(first.avatar()));
    }

    private Client join(long secret, int players) {
        Transport link = new LinkConditioner(server.connectLocally(), LAG, secret);
        Client client = Camp.client(link)
                .localPlayers(players)
                .listener(new ClientListener() {
                    @Override
                    public void onJoin(Client joined) {
                        joined.send(new Claim(secret));
                    }
                })
                .build();
        clients.add(client);
        play(3);
        return client;
    }

    private void play(double seconds) {
        for (int frame = 0; frame < seconds * Match.FRAMES_A_SECOND; frame++) {
            nowNs += Match.FRAME_NS;
            server.poll(nowNs);
            clients.forEach(client -> client.poll(nowNs));
        }
    }

    private static int coins(Client client, int player) {
        return client.simulation().get(client.avatar(player), Purse.COINS);
    }
}
