package dev.sidestep.movement.internal.mesh;

import dev.sidestep.movement.internal.geometry.Path;

/** A moving part's path at one tick rate. A place along it is a number of ticks from its start. Immutable. */
public final class Timetable {
    /** Where each leg starts, and then where the last one ends. */
    private record Stop(int tick, double x, double y, double z, double degrees) {}

    public final int lengthTicks;

    /** Whether it ends as it starts. */
    public final boolean isClosed;

    private final Stop[] stops;

    Timetable(Path path, int tickRateHz) {
        stops = new Stop[path.legs().size() + 1];
        Stop last = new Stop(0, 0, 0, 0, 0);
        stops[0] = last;
        double seconds = 0;
        for (int i = 1; i < stops.length; i++) {
            Path.Leg leg = path.legs().get(i - 1);
            seconds += leg.seconds();
            int tick = Math.max(last.tick + 1, (int) Math.rint(seconds * tickRateHz));
            last = new Stop(
                    tick, last.x + leg.dx(), last.y + leg.dy(), last.z + leg.dz(), last.degrees + leg.turnDegrees());
            stops[i] = last;
        }
        lengthTicks = last.tick;
        isClosed = path.isClosed();
    }

    /** The place after going on for some ticks, which are negative for going back. Looping on an open path goes to and fro. */
    public double after(int start, double ticks, boolean loops) {
        double place = start + ticks;
        if (!loops) {
            return Math.max(0, Math.min(lengthTicks, place));
        }
        double period = isClosed ? lengthTicks : 2.0 * lengthTicks;
        place -= period * Math.floor(place / period);
        return place > lengthTicks ? period - place : place;
    }

    public void poseAt(double place, Pose pose) {
        int low = 0;
        for (int high = stops.length - 1; high - low > 1; ) {
            int middle = (low + high) / 2;
            if (stops[middle].tick <= place) {
                low = middle;
            } else {
                high = middle;
            }
        }
        Stop from = stops[low];
        Stop to = stops[low + 1];
        double share = (place - from.tick) / (to.tick - from.tick);
        pose.offset.set(
                from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, from.z + (to.z - from.z) * share);
        pose.setTurn((from.degrees + (to.degrees - from.degrees) * share) * (Math.PI / 180));
    }
}
