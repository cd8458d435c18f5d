package dev.sidestep.demo.ctf;

import com.artemis.Aspect;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Team;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.RayCast;
import dev.sidestep.movement.component.Body;
import dev.sidestep.movement.component.Movement;

/** Puts a marker where a scout's line of sight meets the level. */
final class MarkSystem extends SimSystem {
    /** Any more players who mark in one tick wait for the next. */
    static final int MAX_MARKS_PER_TICK = 64;

    private static final int RANGE = Fixed.of(4096);

    private final MovementRules rules;
    private final RayCast ray = new RayCast();

    MarkSystem(MovementRules rules) {
        super(Aspect.all(Scout.class, Team.class, Movement.class, Body.class));
        this.rules = rules;
    }

    @Override
    protected void process(Rows scouts) {
        int marks = 0;
        for (int i = 0; i < scouts.size(); i++) {
            int scout = scouts.get(i);
            int cooldown = Math.max(0, get(Scout.COOLDOWN, scout) - 1);
            if (cooldown == 0 && is(Scout.MARK, scout) && is(Body.SOLID, scout) && marks++ < MAX_MARKS_PER_TICK) {
                mark(scout);
                cooldown = ticks(Scout.COOLDOWN_SECONDS);
            }
            set(Scout.COOLDOWN, scout, cooldown);
        }
    }

    private void mark(int scout) {
        int eyeZ = Fixed.saturate((long) get(Movement.Z, scout) + get(Body.HEIGHT, scout) / 8 * 7L);
        ray.aimAlong(
                        get(Movement.X, scout),
                        get(Movement.Y, scout),
                        eyeZ,
                        get(Movement.YAW, scout),
                        get(Movement.PITCH, scout),
                        RANGE)
                .againstLevel(rules)
                .againstMovingParts(MovingParts.of(world));
        int marker = spawn(scout);
        add(Marker.class, marker);
        add(Movement.class, marker);
        add(Team.class, marker);
        set(Team.NUMBER, marker, get(Team.NUMBER, scout));
        set(Team.SECRET, marker, true);
        set(Marker.TICKS_LEFT, marker, ticks(Marker.SECONDS));
        set(Movement.X, marker, ray.x());
        set(Movement.Y, marker, ray.y());
        set(Movement.Z, marker, ray.z());
    }
}
