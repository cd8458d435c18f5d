package dev.sidestep.netcode.internal.server.interest;

/** The handle that the current client has for each entity. Entries are stamped, so the next client starts with no clearing. */
final class HandleIndex {
    private static final int HANDLE_BITS = Short.SIZE;

    private long[] stamped = new long[0];
    private long stamp;

    void begin(int indexLimit) {
        if (stamped.length < indexLimit) {
            stamped = new long[indexLimit];
        }
        stamp++;
    }

    /** @param handle {@link HandleTable#NONE} for an entity that has been dealt with and got none */
    void put(int entity, int handle) {
        stamped[entity] = stamp << HANDLE_BITS | (handle & 0xFFFF);
    }

    boolean has(int entity) {
        return stamped[entity] >>> HANDLE_BITS == stamp;
    }

    int get(int entity) {
        return has(entity) ? (short) stamped[entity] : HandleTable.NONE;
    }
}
