package dev.sidestep.bench.codec;

/** Gets every player's quantised state to every other player, one snapshot interval of the Arena at a time. */
interface Delivery {
    /** Plays the film on by a snapshot interval, and has a packet encoded for each client and decoded there. */
    void deliverSnapshots(SplitTimer timer);

    /** The raw value of a lane that a client has last decoded for a player. */
    int received(int client, int player, int lane);

    /** How many ticks before the film's present that client's last snapshot was taken. */
    int ticksBehind(int client);

    /** The bits of all packets so far, over the number of changed states of other players in them. */
    double bitsPerUpdate();
}
