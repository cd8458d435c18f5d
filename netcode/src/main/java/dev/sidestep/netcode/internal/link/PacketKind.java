package dev.sidestep.netcode.internal.link;

/** What follows a packet's header. The first bit of the packet tells which. */
public enum PacketKind {
    /** Messages, or nothing if the packet only acknowledges. */
    MESSAGES,
    /** A snapshot from the server, or input from a client. */
    GAME
}
