package dev.sidestep.ecs;

import com.artemis.Aspect;

/** A small game: launchers fire rockets, which fly for a while and burst. */
public final class Rockets {
    public static final class Launcher extends SimComponent {
        static final Field FIRE = Field.button("fire");
        static final Field STEER = Field.axis("steer", -1, 1);
        static final Field AIM = Field.angle("aim").precision(1.0 / 256).asInput();
        static final Field AMMO = Field.integer("ammo", 0, 100).startingAt(100);
    }

    public static final class Rocket extends SimComponent {
        static final Field X = Field.fixed("x");
        static final Field FUSE_TICKS = Field.integer("fuse", 0, 5).startingAt(5);
        static final LongField SHOOTER = LongField.entity("shooter");
    }

    public static final class Empty extends SimComponent {}

    static final Field SIZE = Field.integer("size", 0, 9);
    static final LongField BY = LongField.entity("by");
    static final EventType BURST = EventType.of("burst", SIZE).with(BY);

    static Game.Builder builder() {
        return Game.builder()
                .components(Launcher.class, Rocket.class, Empty.class)
                .events(BURST)
                .system(Phase.MOTION, FlightSystem::new)
                .system(Phase.INPUT, LaunchSystem::new);
    }

    static final class LaunchSystem extends SimSystem {
        LaunchSystem() {
            super(Aspect.all(Launcher.class).exclude(Empty.class));
        }

        @Override
        protected void process(Rows rows) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.get(i);
                if (get(Launcher.FIRE, row) == 1) {
                    int rocket = spawn(row);
                    add(Rocket.class, rocket);
                    set(Rocket.SHOOTER, rocket, entity(row));
                    set(Launcher.AMMO, row, get(Launcher.AMMO, row) - 1);
                    if (get(Launcher.AMMO, row) == 0) {
                        add(Empty.class, row);
                    }
                }
            }
        }
    }

    static final class FlightSystem extends SimSystem {
        FlightSystem() {
            super(Aspect.all(Rocket.class));
        }

        @Override
        protected void process(Rows rows) {
            int[] x = column(Rocket.X);
            int[] fuse = column(Rocket.FUSE_TICKS);
            for (int run = 0; run < rows.runCount(); run++) {
                for (int row = rows.runStart(run); row < rows.runEnd(run); row++) {
                    x[row] += Fixed.ONE;
                    if (--fuse[row] == 0) {
                        emit(BURST, row).set(SIZE, 1).set(BY, get(Rocket.SHOOTER, row));
                        emit(BURST, row).set(SIZE, 2);
                        despawn(row);
                    }
                }
            }
        }
    }

    private Rockets() {}
}
