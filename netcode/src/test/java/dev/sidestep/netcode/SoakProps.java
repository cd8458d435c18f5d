package dev.sidestep.netcode;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.Team;
import dev.sidestep.netcode.Pucks.Dart;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.SoakGame.Kit;
import dev.sidestep.netcode.SoakGame.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Spawns, changes and despawns at random whatever nobody steers in one match of a {@link Soak}. */
final class SoakProps {
    private static final int MAX_PROPS = 40;
    private static final List<String> NAMES = List.of("", "crate", "Ünïcöd", "箱", "📦📦");

    private final Cell cell;
    private final Simulation world;
    private final SplittableRandom random;

    SoakProps(Cell cell, SplittableRandom random) {
        this.cell = cell;
        this.random = random;
        world = cell.simulation();
    }

    static void teleport(Simulation world, long entity, SplittableRandom random) {
        world.set(entity, Puck.X, Fixed.of(random.nextInt(-Soak.RADIUS, Soak.RADIUS)));
        world.set(entity, Puck.Y, Fixed.of(random.nextInt(-Soak.RADIUS, Soak.RADIUS)));
        world.markTeleported(entity);
    }

    void disturb() {
        int choice = random.nextInt(48);
        List<Long> props = props();
        if (choice < 2 && props.size() < MAX_PROPS) {
            teleport(world, spawn(), random);
        } else if (!props.isEmpty()) {
            long prop = pick(props);
            switch (choice) {
                case 2 -> world.despawn(prop);
                case 3 -> teleport(world, prop, random);
                case 4, 5 -> world.set(prop, Puck.VX, Fixed.of(random.nextDouble(-4, 4)));
                case 6 -> toggleMark(prop);
                case 7 -> cell.setRemoteMode(prop, pick(List.of(RemoteMode.values())));
                case 8, 9, 10 -> bringToAPlayer(prop);
                case 11 -> attach(prop, pick(props));
                case 12 -> world.detach(prop);
                case 13, 14 -> share(prop);
                case 15, 16 -> changeKit(prop);
                case 17 -> changeTeam(prop);
                default -> {}
            }
        }
    }

    void stop() {
        props().forEach(prop -> world.set(prop, Puck.VX, 0));
    }

    private List<Long> props() {
        List<Long> props = new ArrayList<>();
        world.forEach(Puck.class, puck -> {
            if (!world.has(puck, Pilot.class) && !world.has(puck, Dart.class)) {
                props.add(puck);
            }
        });
        return props;
    }

    private long spawn() {
        return switch (random.nextInt(9)) {
            case 0, 1, 2 -> Yard.spawnCoin(world, pick(List.of(Yard.Taking.values())), 0, 0);
            case 3 -> {
                long target = Yard.spawn(world, Yard.Target.class, 0, 0);
                world.set(target, Yard.Target.BY_COLUMN, random.nextBoolean());
                yield target;
            }
            case 4 -> Yard.spawn(world, Yard.Door.class, 0, 0);
            case 5 -> Yard.spawn(world, Yard.Flag.class, 0, 0);
            case 6 -> Yard.spawn(world, Yard.Car.class, 0, 0);
            case 7 -> spawnRival();
            default -> world.spawn(Puck.class);
        };
    }

    private long spawnRival() {
        long rival = world.spawn(Puck.class, Kit.class, Team.class);
        world.set(rival, Team.NUMBER, SoakGame.RIVAL_TEAM);
        world.set(rival, Team.SECRET, random.nextBoolean());
        world.set(rival, Kit.PLAN, random.nextInt(1, 1000));
        return rival;
    }

    private boolean isRival(long prop) {
        return world.has(prop, Team.class) && world.get(prop, Team.NUMBER) == SoakGame.RIVAL_TEAM;
    }

    /** Near enough to be touched soon, and perhaps on one side only. */
    private void bringToAPlayer(long prop) {
        if (!cell.members().isEmpty()) {
            long avatar = pick(cell.members()).avatar();
            world.set(prop, Puck.X, world.get(avatar, Puck.X) + 20 * world.get(avatar, Puck.VX));
            world.set(prop, Puck.Y, world.get(avatar, Puck.Y) + 20 * world.get(avatar, Puck.VY));
            world.markTeleported(prop);
        }
    }

    /** A client is shown what its avatar hangs from, even a secret rival. TeamTest has that case. */
    private void attach(long child, long parent) {
        if (!isRival(parent)) {
            world.attachTo(child, parent, Fixed.of(random.nextInt(-9, 9)), 0, 0);
        }
    }

    private void share(long prop) {
        for (Connection member : isRival(prop) ? List.<Connection>of() : cell.members()) {
            if (random.nextBoolean()) {
                member.setOwned(prop, random.nextInt(8) == 0);
            } else {
                member.setSeesOwnerFields(prop, random.nextInt(4) == 0);
            }
        }
    }

    private void toggleMark(long prop) {
        if (world.has(prop, Mark.class)) {
            world.remove(prop, Mark.class);
        } else {
            world.add(prop, Mark.class);
            world.set(prop, Mark.VALUE, random.nextLong());
        }
    }

    private void changeKit(long prop) {
        world.add(prop, Kit.class);
        switch (random.nextInt(5)) {
            case 0 -> world.set(prop, Kit.HEAT, random.nextFloat(-100, 100));
            case 1 -> world.set(prop, Kit.FACING, random.nextFloat(-1, 1), random.nextFloat(-1, 1), 0, 0.1f);
            case 2 -> world.set(prop, Kit.NAME, pick(NAMES));
            case 3 -> world.set(prop, pick(Kit.BAG), random.nextInt(100));
            default -> world.set(prop, Kit.PLAN, random.nextInt(1, 1000));
        }
    }

    private void changeTeam(long prop) {
        if (!isRival(prop)) {
            world.add(prop, Team.class);
            world.set(prop, Team.NUMBER, random.nextInt(SoakGame.RIVAL_TEAM));
            world.set(prop, Team.SECRET, random.nextInt(3) == 0);
        }
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
