package dev.sidestep.netcode.internal.transport;

/** Lets a test move an end of a seeded network. Packets to its old address are lost from then on. */
public final class Addresses {
    private Addresses() {}

    /** Moves to a new host, as a phone does when it leaves Wi-Fi. */
    public static void change(MemoryTransport end) {
        move(end, end.network.nextNumber());
    }

    /** Moves to the host of {@code neighbour}, as if both were behind one router. */
    public static MemoryTransport beside(MemoryTransport neighbour, MemoryTransport end) {
        move(end, neighbour.address.host);
        return end;
    }

    private static void move(MemoryTransport end, int host) {
        end.address = new MemoryTransport.Address(end, host, end.network.nextNumber());
    }
}
