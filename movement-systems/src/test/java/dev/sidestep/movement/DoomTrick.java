package dev.sidestep.movement;

import dev.sidestep.ecs.Angle;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Outline;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Doom's tricks, each as a small level and the input that performs it from the level's one spawn point. A player at
 * rest stays put to the bit, so a script may start on any tick.
 */
public record DoomTrick(Level level, List<Command> commands) {
    public static final DoomTrick RUN = of(field(), hold(120, 50, 0, 0));
    public static final DoomTrick SR40 = of(field(), hold(120, 50, 40, 0));
    public static final DoomTrick SR50 = of(field(), hold(120, 50, 50, 0));
    public static final DoomTrick WALLRUN =
            of(room(-200, -6000, 200, 6000).spawnPoint(184, 0, 0), hold(110, 50, 50, 132));
    public static final DoomTrick WALLRUN_SOUTH =
            of(room(-200, -6000, 200, 6000).spawnPoint(184, 0, 0), hold(110, 50, 50, -42));
    public static final DoomTrick THINGRUN = of(barrels().spawnPoint(40, 0, 0), hold(110, 50, 50, 48));
    public static final DoomTrick AIR_TURN = of(
            Level.builder()
                    .room(-800, 200, Outline.rectangle(0, -1000, 5000, 300))
                    .platform(0, Outline.rectangle(0, -100, 1400, 300))
                    .fence(0, 0, 1900, 0)
                    .spawnPoint(40, 16, 0),
            hold(110, 50, 50, 34));
    public static final DoomTrick MOMENTUM_PRESERVATION =
            of(room(0, 0, 400, 200).spawnPoint(100, 100, 0), hold(20, 50, 0, 30), hold(120, 50, 0, 0));
    public static final DoomTrick VOID_GLIDE =
            of(room(0, 0, 0, 400, 400, 400).spawnPoint(100, 300, 0), hold(40, 50, 0, -45), hold(40, 50, 50, 58));
    public static final DoomTrick ELASTIC_COLLISION =
            of(room(-400, 0, 0, 200, 400, 0, 0, -200).spawnPoint(0, 60, 0), hold(32, 50, 0, 210), hold(14, 50, 0, 330));
    public static final DoomTrick LINE_SKIP = of(triggers().spawnPoint(0, 2500, 0), hold(160, 50, 50, -45));
    public static final DoomTrick GAP_GLIDE = of(gap(32), hold(10, 17, 0, 6), hold(80, 50, 0, 0));
    public static final DoomTrick NARROW_GAP = of(gap(31), hold(10, 17, 0, 6), hold(80, 50, 0, 0));
    public static final DoomTrick PHANTOM_WALL = of(
            room(1900, -500, 2000, -600, 1900, -600)
                    .room(0, 128, Outline.rectangle(0, 0, 2000, 400))
                    .spawnPoint(500, 370, 0),
            hold(80, 40, 0, 6));

    /** The input of one tick; {@code yaw} is an angle of 16 bits. */
    public record Command(int forward, int side, int yaw) {}

    @SafeVarargs
    private static DoomTrick of(Level.Builder level, List<Command>... holds) {
        return new DoomTrick(
                level.build(), Stream.of(holds).flatMap(List::stream).toList());
    }

    private static List<Command> hold(int ticks, int forward, int side, double yawDegrees) {
        return Collections.nCopies(ticks, new Command(forward, side, Angle.ofDegrees(yawDegrees) & 0xFFFF_0000));
    }

    /** Two opposite corners, or all of them. */
    private static Level.Builder room(double... corners) {
        Outline outline = corners.length == 4
                ? Outline.rectangle(corners[0], corners[1], corners[2], corners[3])
                : Outline.of(corners);
        return Level.builder().room(0, 128, outline);
    }

    private static Level.Builder field() {
        return room(-4000, -4000, 4000, 4000).spawnPoint(0, 0, 0);
    }

    private static Level.Builder barrels() {
        Level.Builder level = room(0, -200, 6000, 200);
        for (int x = 20; x < 6000; x += 20) {
            level.thing(x, 26, 10);
        }
        return level;
    }

    /** Sixteen triggers across a corridor, where a player from the north is at full speed. */
    private static Level.Builder triggers() {
        Level.Builder level = room(-200, -3000, 200, 3000);
        for (int i = 1; i <= 16; i++) {
            level.trigger(i, -200, 1000 - 100 * i, 200, 1000 - 100 * i);
        }
        return level;
    }

    private static Level.Builder gap(int width) {
        return room(0, -200, 200, 200)
                .room(0, 128, Outline.rectangle(200, -16, 232, width - 16))
                .room(0, 128, Outline.rectangle(232, -200, 1000, 200))
                .spawnPoint(150, -3, 0);
    }
}
