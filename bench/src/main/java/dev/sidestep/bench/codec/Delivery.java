package dev.sidestep.bench.codec;

/** Gets every player's quantised state to every other player, one frame of the Arena at a time. */
interface Delivery {
    /** Takes the film's current frame, encodes a packet for each client, and decodes each. */
    void deliverFrame();

    /** The raw value of a lane that a client has last decoded for a player. */
    int received(int client, int player, int lane);

    /** The bits of all packets so far, over the number of changed states of other players in them. */
    double bitsPerUpdate();
}
