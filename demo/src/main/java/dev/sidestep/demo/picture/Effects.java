package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.ctf.CtfEvents;
import dev.sidestep.demo.ctf.Grenade;
import dev.sidestep.demo.game.GameEvents;
import dev.sidestep.demo.game.Projectile;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Shot trails, bursts and sparks. They are for the eye alone, so they live outside the simulation. */
public final class Effects {
    /** Beyond this many, the oldest make way. */
    private static final int MAX_SPARKS = 1500;

    private static final int MAX_TRAILS = 128;
    private static final float TRAIL_SECONDS = 0.7f;
    private static final float WAKE_INTERVAL_SECONDS = 0.015f;
    private static final float GRAVITY = 500;

    private record Trail(Vector3 from, Vector3 to, Color colour, double bornSeconds) {}

    private record Spark(
            Vector3 from, Vector3 velocity, float radius, Color colour, double bornSeconds, float seconds) {}

    private final Deque<Trail> trails = new ArrayDeque<>();
    private final Deque<Spark> sparks = new ArrayDeque<>();
    private final Vector3 place = new Vector3();
    private List<Fighter> lastSeen = List.of();
    private List<Scene.PickupSpot> pickups = List.of();
    private double nowSeconds;
    private double nextWakeSeconds;

    /** Ages everything, and leaves a wake behind whatever flies or dodges. */
    void advance(Scene scene, float seconds) {
        nowSeconds += seconds;
        trails.removeIf(trail -> nowSeconds - trail.bornSeconds >= TRAIL_SECONDS);
        sparks.removeIf(spark -> nowSeconds - spark.bornSeconds >= spark.seconds);
        lastSeen = scene.others();
        pickups = scene.pickups();
        if (nowSeconds >= nextWakeSeconds) {
            nextWakeSeconds = nowSeconds + WAKE_INTERVAL_SECONDS;
            scene.orbs().forEach(orb -> flash(orb.centre(), 7, orb.colour()));
            lastSeen.stream()
                    .filter(Fighter::isDodging)
                    .forEach(fighter -> flash(fighter.above(10), 10, Palette.ACCENT));
        }
    }

    public void clear() {
        trails.clear();
        sparks.clear();
    }

    /** Shows a shot, a burst, a blast, a death or the taking of a pickup. The viewer's own fire has a colour of its own. */
    public void show(Event event, long viewer) {
        long source = event.source();
        if (event.is(GameEvents.SHOT)) {
            shot(
                    place(event, GameEvents.FROM_X, GameEvents.FROM_Y, GameEvents.FROM_Z),
                    place(event, GameEvents.X, GameEvents.Y, GameEvents.Z),
                    source == viewer ? Palette.ACCENT : colourOf(source));
        } else if (event.is(GameEvents.BURST)) {
            Color colour = event.get(GameEvents.SHOOTER) == viewer ? Palette.ACCENT : Palette.FIRE;
            burst(place(event, GameEvents.X, GameEvents.Y, GameEvents.Z), Projectile.BLAST_RADIUS_UNITS, colour);
        } else if (event.is(CtfEvents.BLAST)) {
            burst(
                    place(event, CtfEvents.X, CtfEvents.Y, CtfEvents.Z),
                    Grenade.KNOCK_RADIUS_UNITS / 2f,
                    Palette.WARNING);
        } else if (event.is(GameEvents.KILLED)) {
            death(source);
        } else if (event.is(GameEvents.PICKED_UP)) {
            pickups.stream()
                    .filter(pickup -> pickup.entity() == event.get(GameEvents.PICKUP))
                    .forEach(pickup -> burst(pickup.centre(), 30, Palette.PICKUP));
        }
    }

    void draw(Solids solids) {
        for (Trail trail : trails) {
            float left = 1 - (float) (nowSeconds - trail.bornSeconds) / TRAIL_SECONDS;
            solids.beam(trail.from, trail.to, 6 - 3.5f * left, trail.colour, left);
            solids.beam(trail.from, trail.to, 1, Color.WHITE, left * left);
        }
        for (Spark spark : sparks) {
            float age = (float) (nowSeconds - spark.bornSeconds);
            place.set(spark.from).mulAdd(spark.velocity, age);
            place.z -= spark.velocity.isZero() ? 0 : GRAVITY * age * age / 2;
            solids.glow(place, spark.radius, spark.colour, 1 - age / spark.seconds);
        }
    }

    private static Vector3 place(Event event, Field x, Field y, Field z) {
        return new Vector3(event.get(x), event.get(y), event.get(z)).scl(1f / Fixed.ONE);
    }

    private Color colourOf(long player) {
        return lastSeen.stream()
                .filter(fighter -> fighter.entity() == player)
                .map(Fighter::colour)
                .findFirst()
                .orElse(Palette.FIRE);
    }

    /** The trail starts at the muzzle: from the eye, its shooter would see only a dot. */
    private void shot(Vector3 eye, Vector3 end, Color colour) {
        Vector3 ahead = end.cpy().sub(eye).nor();
        Vector3 right = ahead.cpy().crs(Vector3.Z).nor();
        Vector3 muzzle = eye.cpy().mulAdd(ahead, 42).mulAdd(right, 11).mulAdd(right.crs(ahead), -12);
        if (trails.size() == MAX_TRAILS) {
            trails.removeFirst();
        }
        trails.add(new Trail(muzzle, end, colour, nowSeconds));
        burst(end, 14, colour);
    }

    /** Bursts a player where it was last drawn. */
    private void death(long player) {
        lastSeen.stream()
                .filter(fighter -> fighter.entity() == player)
                .forEach(fighter ->
                        burst(fighter.above(Fighter.HEIGHT_UNITS / 2), Fighter.HEIGHT_UNITS, fighter.colour()));
    }

    /** A flash and a shower of sparks, both in proportion to the radius. */
    private void burst(Vector3 centre, float radius, Color colour) {
        flash(centre, radius * 1.3f, colour);
        flash(centre, radius * 0.6f, Color.WHITE);
        for (int i = 0; i < radius * 0.7f; i++) {
            Vector3 velocity = new Vector3().setToRandomDirection().scl(MathUtils.random(2f, 5f) * radius);
            add(new Spark(centre, velocity, 4, colour, nowSeconds, MathUtils.random(0.4f, 0.9f)));
        }
    }

    private void flash(Vector3 centre, float radius, Color colour) {
        add(new Spark(centre, Vector3.Zero, radius, colour, nowSeconds, 0.3f));
    }

    private void add(Spark spark) {
        if (sparks.size() == MAX_SPARKS) {
            sparks.removeFirst();
        }
        sparks.add(spark);
    }
}
