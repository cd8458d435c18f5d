package dev.sidestep.netcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.internal.transport.MemoryTransport;
import dev.sidestep.netcode.internal.transport.SeededNetwork;
import dev.sidestep.netcode.status.Counter;
import java.time.DayOfWeek;
import java.util.List;

/** A server whose game uses what a client can reach: input, messages, lag compensation and a move to another cell. */
final class FuzzedServer implements PacketTarget.Side, CellHandler, ServerListener {
    record Shout(String text, long number, double volume) {}

    record Order(List<Shout> shouts, DayOfWeek day, int count, boolean leave) {}

    static final Game GAME = Pucks.builder().build();
    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Order.class).unreliable(Shout.class).build();

    private final Server server;
    private final Cell lobby;
    private final long npc;
    private final Impostor impostor;

    FuzzedServer(PacketTarget.Options options) {
        SeededNetwork network = new SeededNetwork(1);
        MemoryTransport end = network.listen();
        Server.Builder builder = Server.builder(end).messages(MESSAGES).listener(this);
        server = (options.keyed() ? builder.key(SecretsTarget.KEY) : builder).build();
        Cell rink = server.newCell("rink").game(GAME).handler(this).open();
        lobby = server.newCell("lobby").open();
        npc = rink.simulation().spawn(Puck.class, Pilot.class);
        rink.simulation().set(rink.simulation().spawn(Puck.class), Puck.VY, Fixed.ONE);
        MemoryTransport far = network.connect(end);
        impostor = options.authenticated()
                ? new Impostor.Insider(far, options.keyed(), server::poll)
                : new Impostor.Stranger(far, end.address());
    }

    @Override
    public Impostor impostor() {
        return impostor;
    }

    @Override
    public void poll(long nowNs) {
        server.poll(nowNs);
    }

    @Override
    public boolean finish() {
        server.close();
        assertThat(server.count(Counter.DISCONNECTS)).isEqualTo(server.count(Counter.CONNECTS));
        return server.count(Counter.INPUT_TICKS) > server.count(Counter.LATE_INPUTS);
    }

    @Override
    public void onJoin(Cell cell, Connection member) {
        member.setAvatar(cell.simulation().spawn(Puck.class, Pilot.class));
    }

    @Override
    public void onMessage(Cell cell, Connection member, Record message) {
        cell.broadcast(message);
        if (message instanceof Order order && order.leave()) {
            member.moveTo(lobby);
        }
    }

    @Override
    public void beforeTick(Cell cell) {
        Simulation world = cell.simulation();
        int phase = (int) (world.tick() % 32);
        world.set(npc, Pilot.PUSH_X, phase % 3 - 1);
        world.set(npc, Pilot.FIRE, phase == 8 ? 1 : 0);
        world.set(npc, Pilot.HOP, phase == 10 ? 1 : 0);
        if (phase == 16) {
            world.markTeleported(npc);
        }
        for (Connection member : cell.members()) {
            assertThat(world.get(member.avatar(), Pilot.PUSH_X)).isBetween(-1, 1);
            assertThat(world.get(member.avatar(), Pilot.HOP)).isBetween(0, 1);
            // The client cannot predict this, so it rolls back.
            world.set(member.avatar(), Puck.Y, cell.asSeenBy(member).get(npc, Puck.X));
        }
    }

    @Override
    public void onCellFailure(Cell cell, Throwable failure) {
        throw new AssertionError("a client made " + cell + " fail", failure);
    }
}
