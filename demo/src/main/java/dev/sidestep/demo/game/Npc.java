package dev.sidestep.demo.game;

import dev.sidestep.demo.world.Bot;
import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import java.util.Random;

/**
 * A player that the server plays, through the same inputs as anyone. The standard {@link Bot} runs, strafes, jumps and
 * dodges for it; the NPC chooses where to look and when to shoot. It knows no map, and feels its way with rays.
 */
final class Npc {
    private static final int THOUGHTS_A_SECOND = 4;
    private static final int TURN_RATE = 8;
    private static final int HEADINGS_TRIED = 4;
    private static final int PLAYERS_GLANCED_AT = 3;
    private static final int WALL_AHEAD_UNITS = 128;
    private static final int STUCK_DISTANCE = Fixed.of(12);
    private static final int REACTION_THOUGHTS = 3;
    private static final int ATTENTION_THOUGHTS = 10;
    private static final int REST_THOUGHTS = 8;
    private static final int MAX_AIM_ERROR = Angle.ofDegrees(7);
    private static final int FIELD_OF_VIEW = Angle.ofDegrees(70);

    /** Angles go in at the precision that a client's would have. */
    private static final int INPUT_ANGLE_MASK = -1 << 16;

    private final Senses senses;
    private final Players players;
    private final boolean isArmed;
    private final int tickRateHz;
    private final Random random;
    private final Bot legs;
    private final Bot.Sink inputs;

    private int ticksToThought;
    private int heading;
    private int lastX;
    private int lastY;
    private long target = Simulation.NO_ENTITY;
    private int thoughtsOnTarget;
    private int thoughtsOfRest;
    private int aimError;

    Npc(Instagib instagib, Senses senses, Players players, long seed) {
        this.senses = senses;
        this.players = players;
        isArmed = instagib.hasWeapons();
        tickRateHz = instagib.game().tickRateHz();
        random = new Random(seed);
        legs = new Bot(seed, tickRateHz);
        inputs = (field, value) -> senses.simulation().set(senses.body(), field, value);
        heading = senses.own(Movement.YAW);
        ticksToThought = random.nextInt(tickRateHz / THOUGHTS_A_SECOND);
    }

    long body() {
        return senses.body();
    }

    void tick() {
        boolean thinks = --ticksToThought <= 0;
        if (thinks) {
            ticksToThought = tickRateHz / THOUGHTS_A_SECOND;
            chooseHeading();
        }
        if (isArmed) {
            fight(thinks);
        }
        legs.tick(inputs);
        boolean aims = senses.simulation().exists(target);
        turn(Input.YAW, Movement.YAW, aims ? senses.yawTo(target) + aimError : heading);
        turn(Input.PITCH, Movement.PITCH, aims ? senses.pitchTo(target) : 0);
    }

    private void turn(Field input, Field facing, int wanted) {
        int now = senses.own(facing);
        inputs.set(input, (now + (wanted - now) / tickRateHz * TURN_RATE) & INPUT_ANGLE_MASK);
    }

    /** Rays pass through fences and bodies, so getting nowhere also counts as a wall. */
    private void chooseHeading() {
        int x = senses.own(Movement.X);
        int y = senses.own(Movement.Y);
        boolean isStuck = Fixed.length(x - lastX, y - lastY) < STUCK_DISTANCE;
        lastX = x;
        lastY = y;
        int best = isStuck ? 0 : senses.clearUnits(heading);
        if (best < WALL_AHEAD_UNITS || random.nextInt(2 * THOUGHTS_A_SECOND) == 0) {
            for (int i = 0; i < HEADINGS_TRIED; i++) {
                int candidate = random.nextInt();
                int clear = senses.clearUnits(candidate);
                if (clear >= best) {
                    best = clear;
                    heading = candidate;
                }
            }
        }
    }

    private void fight(boolean thinks) {
        if (thinks) {
            chooseTarget();
            aimError = random.nextInt(2 * MAX_AIM_ERROR) - MAX_AIM_ERROR;
        }
        boolean shoots = thinks && thoughtsOnTarget >= REACTION_THOUGHTS && random.nextBoolean();
        boolean launches = shoots && random.nextInt(3) == 0;
        inputs.set(Weapon.FIRE, shoots && !launches ? 1 : 0);
        inputs.set(Weapon.LAUNCH, launches ? 1 : 0);
    }

    /** It glances at a few players and not at all, so that a crowd of NPCs costs the same for each. */
    private void chooseTarget() {
        if (target != Simulation.NO_ENTITY) {
            if (++thoughtsOnTarget > ATTENTION_THOUGHTS || !senses.sees(target)) {
                target = Simulation.NO_ENTITY;
                thoughtsOnTarget = 0;
                thoughtsOfRest = random.nextInt(REST_THOUGHTS);
            }
        } else if (thoughtsOfRest > 0) {
            thoughtsOfRest--;
        } else {
            for (int i = 0; i < PLAYERS_GLANCED_AT && target == Simulation.NO_ENTITY; i++) {
                long player = players.get(random.nextInt(players.size()));
                if (isInFront(player) && senses.sees(player)) {
                    target = player;
                }
            }
        }
    }

    private boolean isInFront(long player) {
        int bearing = senses.yawTo(player) - senses.own(Movement.YAW);
        return bearing > -FIELD_OF_VIEW && bearing < FIELD_OF_VIEW;
    }
}
