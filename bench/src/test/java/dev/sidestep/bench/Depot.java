package dev.sidestep.bench;

import com.artemis.Aspect;
import dev.sidestep.ecs.Attachment;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.Hierarchy;
import dev.sidestep.ecs.Phase;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.SimSystem;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.MovementRules;
import dev.sidestep.movement.MovingParts;
import dev.sidestep.movement.component.Agility;
import dev.sidestep.movement.component.Input;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.component.Touch;
import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.Mesh;
import dev.sidestep.movement.level.MovingPart;
import dev.sidestep.movement.level.SpawnPoint;

/** A game on meshes with a lift, a turntable, a door, a ramp and a jump pad, whose players carry flags and drive carts. */
final class Depot {
    /** How far a flag is over its carrier's feet, and a driver over its cart's. */
    static final int LOAD_HEIGHT = 40;

    /** How far the top of the lift and of the turntable is over its pose. */
    static final int DECK_HEIGHT = 8;

    static final int HALF_WIDTH = 1000;
    static final int HEIGHT = 900;
    static final int TURNTABLE_X = 600;
    static final int TURNTABLE_Y = -600;

    private static final int REACH = Fixed.of(64);
    private static final int DOORWAY = 0;
    private static final int PAD = 1;

    static final Level LEVEL = hall().mesh(Mesh.builder()
                    .polygon(-700, -700, 0, -400, -700, 150, -400, -500, 150, -700, -500, 0)
                    .box(-400, -700, 0, -300, -500, 150)
                    .build())
            .movingPart(part("lift", -200, -200, 200, 200, DECK_HEIGHT)
                    .moveAndTurn(100, 0, 300, 90, 2)
                    .build())
            .movingPart(part("turntable", 350, -850, 850, -350, DECK_HEIGHT)
                    .pivot(TURNTABLE_X, TURNTABLE_Y)
                    .turn(360, 8)
                    .build())
            .movingPart(part("door", 500, 400, 508, 800, 128)
                    .move(0, 0, 120, 0.5)
                    .pause(0.5)
                    .move(0, 0, -120, 0.5)
                    .build())
            .volume("doorway", 500, 600, 50, 100, 400, 100, 0)
            .volume("pad", -600, 600, 10, 200, 200, 20, 30)
            .build();

    public static final class Hands extends SimComponent {
        static final Field TAKE = Field.button("take");
        static final Field DROP = Field.button("drop");
    }

    public static final class Flag extends SimComponent {}

    public static final class Cart extends SimComponent {}

    final MovementRules rules;
    final Game game;

    Depot(Level level) {
        rules = ArenaRules.builder(level).build();
        game = Game.builder()
                .module(rules)
                .components(Attachment.class, Agility.class, Hands.class, Flag.class, Cart.class)
                .system(Phase.REACTION, HandsSystem::new)
                .system(Phase.REACTION, VolumeSystem::new)
                .build();
    }

    static Level.Builder hall() {
        return Level.builder()
                .mesh(Mesh.builder()
                        .box(-HALF_WIDTH, -HALF_WIDTH, 0, HALF_WIDTH, HALF_WIDTH, HEIGHT)
                        .build());
    }

    static MovingPart.Builder part(String name, double west, double south, double east, double north, double height) {
        return MovingPart.builder(
                name, Mesh.builder().box(west, south, 0, east, north, height).build());
    }

    /** Spawns a body just over the decks, as they are at the start. */
    long spawn(Simulation world, Class<? extends SimComponent> kind, double x, double y) {
        SpawnPoint point = SpawnPoint.ofFixed(Fixed.of(x), Fixed.of(y), Fixed.of(DECK_HEIGHT + 2), 0);
        return rules.spawn(world, point, kind, Agility.class);
    }

    /** Takes a flag, which halves the carrier's speed, or gets into a cart. */
    static final class HandsSystem extends SimSystem {
        private final Hierarchy hierarchy = Hierarchy.of(this);

        HandsSystem() {
            super(Aspect.all(Hands.class));
        }

        @Override
        protected void process(Rows players) {
            for (int i = 0; i < players.size(); i++) {
                int player = players.get(i);
                if (is(Hands.DROP, player)) {
                    drop(player);
                } else if (is(Hands.TAKE, player)) {
                    take(player);
                }
            }
        }

        private void take(int player) {
            int flag = freeWithinReach(Flag.class, player);
            if (flag >= 0 && hierarchy.attachTo(flag, player, 0, 0, Fixed.of(LOAD_HEIGHT))) {
                set(Agility.SPEED, player, Fixed.ONE / 2);
            }
            int cart = freeWithinReach(Cart.class, player);
            if (cart >= 0 && hierarchy.attachTo(player, cart, 0, 0, Fixed.of(LOAD_HEIGHT))) {
                set(Attachment.DRIVES, player, true);
            }
        }

        private void drop(int player) {
            hierarchy.detach(player);
            set(Agility.SPEED, player, Fixed.ONE);
            Rows flags = rowsWith(Flag.class);
            for (int i = 0; i < flags.size(); i++) {
                if (hierarchy.parentOf(flags.get(i)) == entity(player)) {
                    hierarchy.detach(flags.get(i));
                }
            }
        }

        private int freeWithinReach(Class<? extends SimComponent> kind, int player) {
            Rows things = rowsWith(kind);
            for (int i = 0; i < things.size(); i++) {
                int thing = things.get(i);
                int dx = get(Movement.X, thing) - get(Movement.X, player);
                int dy = get(Movement.Y, thing) - get(Movement.Y, player);
                if (hierarchy.parentOf(thing) == Simulation.NO_ENTITY && Fixed.length(dx, dy) <= REACH) {
                    return thing;
                }
            }
            return -1;
        }
    }

    /** Opens the door for whoever runs at it, and throws up whoever runs over the pad. */
    static final class VolumeSystem extends SimSystem {
        VolumeSystem() {
            super(Aspect.all(Touch.class, Input.class));
        }

        @Override
        protected void process(Rows bodies) {
            MovingParts parts = MovingParts.of(world);
            for (int i = 0; i < bodies.size(); i++) {
                int body = bodies.get(i);
                int volume = get(Input.FORWARD, body) == 0 ? Touch.NO_VOLUME : get(Touch.VOLUME, body);
                if (volume == DOORWAY && parts.entity("door") != Simulation.NO_ENTITY) {
                    parts.forward(parts.entity("door"));
                } else if (volume == PAD) {
                    set(Movement.VELOCITY_Z, body, perTick(900));
                }
            }
        }
    }
}
