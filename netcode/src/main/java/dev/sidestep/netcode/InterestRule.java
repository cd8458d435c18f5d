package dev.sidestep.netcode;

/** A game's own say in what each client sees, such as line of sight or teams. */
@FunctionalInterface
public interface InterestRule {
    /**
     * Asked for each snapshot, of every entity that is near the client or {@linkplain Cell#setAlwaysRelevant always
     * relevant}, except the client's own. It must not change the simulation. From the first "no" on, the client is told
     * nothing more of the entity. With several {@linkplain Server.Builder#threads threads}, it is asked on all of them at
     * once: give each thread its own scratch objects, and do not call {@link Cell#asSeenBy}, whose view is shared.
     */
    boolean maySee(Sighting sighting);

    /** A member and an entity that it might see. The object is reused, so it is valid only during the call. */
    final class Sighting {
        private final Connection member;
        private long entity;
        private boolean isNear;

        Sighting(Connection member) {
            this.member = member;
        }

        Sighting of(long newEntity, boolean isNowNear) {
            entity = newEntity;
            isNear = isNowNear;
            return this;
        }

        /** Whose snapshot is being built. */
        public Connection member() {
            return member;
        }

        /** A living entity of the member's cell. */
        public long entity() {
            return entity;
        }

        /** False if the entity is beyond the cell's interest radius, and is asked about as always relevant. */
        public boolean isNear() {
            return isNear;
        }
    }
}
