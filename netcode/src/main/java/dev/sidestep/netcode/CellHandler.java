package dev.sidestep.netcode;

import dev.sidestep.ecs.Event;

/**
 * The server's game code for one cell. It is called on the polling thread and between ticks, so it may change the
 * simulation freely. If it throws, the cell is closed and the others play on.
 */
public interface CellHandler {
    /**
     * The cell has opened, and has neither ticked nor any member yet. This is where to spawn what it starts with. It is
     * called within {@link Cell.Builder#open}, and an exception comes out of there.
     */
    default void onOpen(Cell cell) {}

    /**
     * A {@link dev.sidestep.netcode.recording.Save} has replaced the state. The members have left, and will join again. This is
     * where to find again the entities that the handler keeps track of, and to repeat calls such as {@link
     * Cell#setAlwaysRelevant}, which are no part of a save.
     */
    default void onRestore(Cell cell) {}

    /** A client has loaded the cell. This is where to spawn its entity and {@linkplain Connection#setAvatar hand it over}. */
    default void onJoin(Cell cell, Connection member) {}

    /**
     * A member has timed out, and keeps its place and its entity for the {@linkplain Server.Builder#gracePeriod grace period}.
     * {@link #onRejoin} or {@link #onLeave} follows.
     */
    default void onAway(Cell cell, Connection member) {}

    /**
     * A member has {@linkplain Client.Builder#reconnect reconnected} and loaded the cell again. It keeps its entity, but
     * messages to the old client are lost, so this is where to send again what a client has to know.
     */
    default void onRejoin(Cell cell, Connection member) {}

    /** A member has disconnected or moved on, or the cell is being restored. The avatars that it still has afterward are despawned.
     * To keep one for its return, {@linkplain Connection#setAvatar(int, long) take it away} here. */
    default void onLeave(Cell cell, Connection member) {}

    /** A member sent a message. Its contents are the client's word, and may be anything that its type allows. */
    default void onMessage(Cell cell, Connection member, Record message) {}

    /** The members' inputs are in place and the systems are about to run. This is where NPCs get their input. */
    default void beforeTick(Cell cell) {}

    /** A system emitted an event in the tick that just ran. It is valid only during the call. */
    default void onEvent(Cell cell, Event event) {}

    /** The tick and its events are done. What is changed here is part of this tick's snapshot. */
    default void afterTick(Cell cell) {}
}
