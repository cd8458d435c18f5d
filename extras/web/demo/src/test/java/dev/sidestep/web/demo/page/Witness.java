package dev.sidestep.web.demo.page;

import dev.sidestep.demo.game.Guest;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.ClientListener;
import dev.sidestep.netcode.transport.UdpTransport;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** A player over UDP, on a thread of its own, who stands still and notes what the others do. */
final class Witness implements ClientListener, AutoCloseable {
    /** Such as "Zoë dodged" and "Zoë: hello". */
    final Set<String> seen = ConcurrentHashMap.newKeySet();

    private final Guest guest = new Guest("Witness");
    private final Thread thread;
    private volatile boolean isLeaving;

    Witness(Venue venue) {
        thread = new Thread(() -> play(venue.udpPort()), "witness");
        thread.start();
        venue.awaitPlayer("Witness");
    }

    @Override
    public void onJoin(Client client) {
        guest.onJoin(client);
    }

    @Override
    public void onMessage(Client client, Record message) {
        guest.onMessage(client, message);
        if (message instanceof Messages.Chat chat) {
            seen.add(guest.scoreboard().nameOf(chat.speaker()) + ": " + chat.text());
        }
    }

    @Override
    public void close() throws InterruptedException {
        isLeaving = true;
        thread.join();
    }

    private void watch(Client client, long player) {
        int state = client.simulation().get(player, Dodge.STATE);
        if (state == Dodge.ACTIVE || state == Dodge.DONE) {
            seen.add(guest.scoreboard().nameOf(player) + " dodged");
        }
    }

    private void play(int port) {
        Client.Builder builder =
                Client.builder(UdpTransport.connect("127.0.0.1", port)).connectTimeout(Tab.PATIENCE);
        try (Client client = guest.prepare(builder).listener(this).build()) {
            while (!isLeaving) {
                client.poll(System.nanoTime());
                if (client.hasSimulation()) {
                    client.simulation().forEach(Dodge.class, player -> watch(client, player));
                }
                LockSupport.parkNanos(8_000_000);
            }
        }
    }
}
