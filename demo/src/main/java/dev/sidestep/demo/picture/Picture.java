package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Disposable;
import dev.sidestep.demo.graphics.Graphics;
import dev.sidestep.demo.graphics.Pass;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.RayCast;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws a {@link Scene} in three dimensions, and from above for the map. */
public final class Picture implements Disposable {

    private static final float FIELD_OF_VIEW_DEGREES = 70;
    private static final float NEAR_UNITS = 2;
    private static final float FAR_UNITS = 20_000;
    private static final float FALLEN_EYE_UNITS = 14;
    private static final float SHADOW_REACH_UNITS = 512;

    /** The eye follows a step at this rate, a second, so that stairs do not jolt it. */
    private static final float STEP_EASING = 14;

    private static final float MAX_STEP_UNITS = 32;

    /** The ground is looked for from here, since feet may be drawn a little way into a slope or a lift. */
    private static final float KNEE_UNITS = 8;

    private static final float SPIN_RADIANS_A_SECOND = 2;

    private final Camera camera = new Camera();
    private final Camera overhead = new Camera();
    private final Graphics graphics;
    private final Solids solids;
    private final RayCast ray = new RayCast();

    private Map<Long, Gait> gaits = Map.of();
    private @Nullable LevelPainter level;
    private float spinRadians;
    private float easedGround;
    private float eyeUnits = Fighter.EYE_UNITS;

    private record Gait(Vector3 feet, float walkedUnits) {}

    public Picture(Graphics graphics) {
        this.graphics = graphics;
        solids = new Solids(graphics, camera);
    }

    /** Draws the frame, {@code seconds} after the last. The weapon's {@code charge} is from 0, just fired, to 1. */
    public void draw(Scene scene, Effects effects, float seconds, float charge) {
        effects.advance(scene, seconds);
        aim(scene, seconds);
        graphics.viewport(0, 0, graphics.width(), graphics.height());
        painterOf(scene.rules()).draw(scene, camera);
        drawPlayers(scene);
        drawItems(scene, seconds);
        drawLights(scene, effects);
        if (scene.viewer().isAlive()) {
            drawWeapon(scene.viewer(), charge);
        }
    }

    /** Draws the floors about the viewer, with its facing upward, into a square of pixels from the bottom left. */
    public void drawMap(Scene scene, float spanUnits, int left, int bottom, int size) {
        Fighter viewer = scene.viewer();

        overhead.position.set(viewer.feet());
        overhead.up.set(Vector3.X).rotateRad(Vector3.Z, viewer.yaw());

        graphics.viewport(left, bottom, size, size);
        painterOf(scene.rules()).drawMap(scene, overhead, spanUnits);
    }

    /** Where a point is in the window, from 0 to 1 across and down, or null if it is behind the eye or a wall. */
    public @Nullable Vector3 onScreen(Vector3 point, Scene scene) {
        Vector3 at = throughWalls(point);
        return at == null || cast(camera.position, point, scene).isHit() ? null : at;
    }

    /** As {@link #onScreen}, whatever is in the way. */
    public @Nullable Vector3 throughWalls(Vector3 point) {
        if (!camera.sees(point)) {
            return null;
        }
        return point.cpy().prj(camera.combined).scl(0.5f, -0.5f, 0).add(0.5f, 0.5f, 0);
    }

    @Override
    public void dispose() {
        solids.dispose();
        if (level != null) {
            level.dispose();
        }
    }

    private void aim(Scene scene, float seconds) {
        Fighter viewer = scene.viewer();

        Vector3 feet = viewer.feet();
        float easing = 1 - (float) Math.exp(-STEP_EASING * seconds);
        float ground = groundUnder(viewer, scene);
        // A lift rises smoothly, and a ray meets it only as of the last tick.
        boolean isOverPart = ray.entity() != Simulation.NO_ENTITY;
        boolean isStep =
                !isOverPart && Math.abs(ground - easedGround) <= MAX_STEP_UNITS && feet.z - ground < MAX_STEP_UNITS;
        easedGround = isStep ? MathUtils.lerp(easedGround, ground, easing) : ground;
        eyeUnits = viewer.isAlive() ? Fighter.EYE_UNITS : MathUtils.lerp(eyeUnits, FALLEN_EYE_UNITS, easing / 2);
        camera.position.set(feet).add(0, 0, eyeUnits + easedGround - ground);
        solids.pose.setToRotationRad(Vector3.Z, viewer.yaw()).rotateRad(Vector3.Y, -viewer.pitch());
        camera.direction.set(Vector3.X).rot(solids.pose);
        camera.up.set(Vector3.Z).rot(solids.pose);
        camera.project(FIELD_OF_VIEW_DEGREES, (float) graphics.width() / graphics.height(), NEAR_UNITS, FAR_UNITS);
    }

    private void drawPlayers(Scene scene) {
        Map<Long, Gait> earlier = gaits;
        gaits = new HashMap<>();
        solids.begin(Pass.SOLID);
        for (Fighter fighter : scene.others()) {
            Gait last = earlier.getOrDefault(fighter.entity(), new Gait(fighter.feet(), 0));
            float walked = (last.walkedUnits + last.feet.dst(fighter.feet())) % (MathUtils.PI2 * Models.STRIDE_UNITS);
            gaits.put(fighter.entity(), new Gait(fighter.feet(), walked));
            Models.player(solids, fighter, walked);
        }
        solids.end();
        solids.begin(Pass.SHADE);
        for (Fighter fighter : scene.others()) {
            Vector3 ground = new Vector3(fighter.feet().x, fighter.feet().y, groundUnder(fighter, scene) + 1);
            if (ray.isHit()) {
                Vector3 normal = new Vector3(ray.normalX(), ray.normalY(), ray.normalZ()).nor();
                solids.pool(ground, normal, 1.8f * Fighter.RADIUS_UNITS, Color.BLACK, 0.75f);
            }
        }
        solids.end();
    }

    private void drawItems(Scene scene, float seconds) {
        spinRadians = (spinRadians + SPIN_RADIANS_A_SECOND * seconds) % MathUtils.PI2;
        solids.begin(Pass.SOLID);
        for (Scene.PickupSpot pickup : scene.pickups()) {
            if (!pickup.isTaken()) {
                Models.pickup(solids, pickup.centre(), spinRadians);
            }
        }
        if (scene.ctf() != null) {
            CtfModels.solid(solids, scene.ctf(), scene.viewer().entity(), spinRadians);
        }
        solids.end();
    }

    private void drawLights(Scene scene, Effects effects) {
        solids.begin(Pass.LIGHT);
        for (Scene.Ghost ghost : scene.ghosts()) {
            // From inside, a ghost would only tint the whole picture.
            if (ghost.fighter().above(Fighter.EYE_UNITS).dst(camera.position) > 2 * Fighter.RADIUS_UNITS) {
                Models.ghost(solids, ghost);
            }
        }
        for (Scene.PickupSpot pickup : scene.pickups()) {
            solids.glow(pickup.centre(), pickup.isTaken() ? 6 : 24, Palette.PICKUP, 0.6f);
        }
        for (Scene.Orb orb : scene.orbs()) {
            solids.glow(orb.centre(), 26, orb.colour(), 1);
            solids.glow(orb.centre(), 10, Color.WHITE, 1);
        }
        if (scene.ctf() != null) {
            CtfModels.lights(solids, scene.ctf());
        }
        scene.rules().level().volumes().forEach(volume -> Models.volume(solids, volume, spinRadians / MathUtils.PI2));
        effects.draw(solids);
        solids.end();
    }

    private void drawWeapon(Fighter viewer, float charge) {
        float recoil = (float) Math.pow(1 - charge, 4);
        graphics.clearDepth();
        solids.begin(Pass.SOLID);
        solids.pose
                .setToTranslation(camera.position)
                .rotateRad(Vector3.Z, viewer.yaw())
                .rotateRad(Vector3.Y, -viewer.pitch())
                .translate(21 - 4 * recoil, -11, -12.5f)
                .rotateRad(Vector3.Y, -0.2f * recoil);
        Models.weapon(solids, viewer.colour(), charge);
        solids.end();
    }

    private float groundUnder(Fighter fighter, Scene scene) {
        return (float) Fixed.toUnits(cast(fighter.above(KNEE_UNITS), fighter.above(-SHADOW_REACH_UNITS), scene)
                .z());
    }

    private RayCast cast(Vector3 from, Vector3 to, Scene scene) {
        return ray.aim(fixed(from.x), fixed(from.y), fixed(from.z), fixed(to.x), fixed(to.y), fixed(to.z))
                .againstLevel(scene.rules())
                .againstMovingParts(scene.movingParts());
    }

    private static int fixed(float units) {
        return Fixed.saturate((long) ((double) units * Fixed.ONE));
    }

    private LevelPainter painterOf(MovementRules rules) {
        if (level == null || !rules.equals(level.rules)) {
            if (level != null) {
                level.dispose();
            }
            level = new LevelPainter(graphics, rules);
        }
        return level;
    }
}
