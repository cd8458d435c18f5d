package dev.sidestep.netcode;

import com.artemis.Aspect;
import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;

/** A game that owes nothing to the movement module: pucks slide about, hop, and fire darts. */
public final class Pucks {
    public static final int HOP_TICKS = 20;
    public static final int DART_TICKS = 40;

    public static final class Puck extends SimComponent {
        public static final Field X = Field.fixed("x").precision(0.125);
        public static final Field Y = Field.fixed("y").precision(0.125);
        public static final Field VX = Field.fixed("vx").blended(false).sentToSimulators();
        public static final Field VY = Field.fixed("vy").blended(false).sentToSimulators();
    }

    public static final class Pilot extends SimComponent {
        public static final Field PUSH_X = Field.axis("pushX", -1, 1);
        public static final Field PUSH_Y = Field.axis("pushY", -1, 1);
        public static final Field HOP = Field.button("hop");
        public static final Field FIRE = Field.button("fire");
        public static final Field AIM = Field.angle("aim").precision(0x1p-16).asInput();
        public static final Field WAS_FIRING = Field.flag("wasFiring").sentToSimulators();
        public static final Field AIR_TICKS = Field.integer("airTicks", 0, HOP_TICKS);
        public static final Field AMMO =
                Field.integer("ammo", 0, 1_000_000).startingAt(1_000_000).sentToOwner();
        public static final LongField SECRET = LongField.of("secret").sentToNobody();
    }

    public static final class Dart extends SimComponent {
        public static final Field TICKS_LEFT =
                Field.integer("ticksLeft", 0, DART_TICKS).startingAt(DART_TICKS).sentToSimulators();
    }

    public static final Field SPEED = Field.fixed("speed");
    public static final EventType HOPPED = EventType.of("hopped");
    public static final EventType LANDED = EventType.of("landed", SPEED);
    public static final EventType BURST = EventType.of("burst");

    public static Game.Builder builder() {
        return Game.builder()
                .components(Puck.class, Pilot.class, Dart.class)
                .events(HOPPED, LANDED, BURST)
                .placedBy(Puck.X, Puck.Y)
                .system(Phase.FORCES, PilotSystem::new)
                .system(Phase.MOTION, SlideSystem::new)
                .system(Phase.REACTION, DartSystem::new);
    }

    /** A push settles at a speed of 3.5 units a tick. */
    static final class PilotSystem extends SimSystem {
        PilotSystem() {
            super(Aspect.all(Puck.class, Pilot.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                set(Puck.VX, row, (get(Puck.VX, row) + get(Pilot.PUSH_X, row) * Fixed.ONE / 2) * 7 / 8);
                set(Puck.VY, row, (get(Puck.VY, row) + get(Pilot.PUSH_Y, row) * Fixed.ONE / 2) * 7 / 8);
                hop(row);
                if (get(Pilot.FIRE, row) > get(Pilot.WAS_FIRING, row) && get(Pilot.AMMO, row) > 0) {
                    fire(row);
                }
                set(Pilot.WAS_FIRING, row, get(Pilot.FIRE, row));
            }
        }

        private void hop(int row) {
            int airTicks = get(Pilot.AIR_TICKS, row);
            if (airTicks > 0) {
                set(Pilot.AIR_TICKS, row, airTicks - 1);
                if (airTicks == 1) {
                    emit(LANDED, row).set(SPEED, get(Puck.VX, row));
                }
            } else if (get(Pilot.HOP, row) == 1) {
                set(Pilot.AIR_TICKS, row, HOP_TICKS);
                emit(HOPPED, row);
            }
        }

        private void fire(int row) {
            set(Pilot.AMMO, row, get(Pilot.AMMO, row) - 1);
            int dart = spawn(row);
            add(Puck.class, dart);
            add(Dart.class, dart);
            set(Puck.X, dart, get(Puck.X, row));
            set(Puck.Y, dart, get(Puck.Y, row));
            set(Puck.VX, dart, 8 * Fixed.ONE);
        }
    }

    static final class SlideSystem extends SimSystem {
        SlideSystem() {
            super(Aspect.all(Puck.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                column(Puck.X)[row] += get(Puck.VX, row);
                column(Puck.Y)[row] += get(Puck.VY, row);
            }
        }
    }

    static final class DartSystem extends SimSystem {
        DartSystem() {
            super(Aspect.all(Dart.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                set(Dart.TICKS_LEFT, row, Math.max(0, get(Dart.TICKS_LEFT, row) - 1));
                if (get(Dart.TICKS_LEFT, row) == 0) {
                    emit(BURST, row);
                    despawn(row);
                }
            }
        }
    }

    private Pucks() {}
}
