package dev.sidestep.movement.internal.controller;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.internal.geometry.Box;
import dev.sidestep.movement.internal.geometry.Cylinder;
import dev.sidestep.movement.internal.geometry.Vector;
import dev.sidestep.movement.internal.mesh.VolumeIndex;

/** Finds the trigger volumes that a body enters and leaves in a tick, at any speed. */
public final class VolumeContact {

    public interface Listener {
        void crossed(int volume, boolean enters);
    }

    private final VolumeIndex.Finder volumes;
    private final Listener listener;

    private final Vector from = new Vector();
    private final Vector to = new Vector();
    private final Box box = new Box();

    public VolumeContact(VolumeIndex volumes, Listener listener) {
        this.volumes = volumes.new Finder();
        this.listener = listener;
    }

    /**
     * Reports each crossing, and returns the number of the smallest volume that the move met, or {@link Touch#NO_VOLUME}.
     *
     * @param metBefore a volume that the body met earlier in the tick, which competes too, or none
     */
    public int follow(int fromX, int fromY, int fromZ, Cylinder body, int metBefore) {
        box.clear();
        box.add(fromX, fromY, Math.min(fromZ, body.z));
        box.add(body.x, body.y, Fixed.saturate((long) Math.max(fromZ, body.z) + body.height));
        int count = volumes.gather(box);
        from.setFixed(fromX, fromY, fromZ);
        to.setFixed(body.x, body.y, body.z);
        double height = Fixed.toUnits(body.height);
        VolumeIndex.Shape smallest = metBefore == Touch.NO_VOLUME ? null : volumes.numbered(metBefore);
        for (int i = 0; i < count; i++) {
            VolumeIndex.Shape volume = volumes.get(i);
            if (volume.meets(from, to, height)) {
                if (!volume.meets(from, from, height)) {
                    listener.crossed(volume.number(), true);
                }
                if (!volume.meets(to, to, height)) {
                    listener.crossed(volume.number(), false);
                }
                smallest = smallest == null || volume.size() < smallest.size() ? volume : smallest;
            }
        }
        return smallest == null ? Touch.NO_VOLUME : smallest.number();
    }
}
