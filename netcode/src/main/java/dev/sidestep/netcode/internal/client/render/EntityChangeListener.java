package dev.sidestep.netcode.internal.client.render;

/** Hears of each entity that appears, disappears or teleports. It must not throw. */
public interface EntityChangeListener {
    void entityChanged(Change change, long entity);
}
