package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.systems.IteratingSystem;
import com.sun.management.ThreadMXBean;
import dev.sidestep.ecs.Rockets.Empty;
import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.Rockets.Rocket;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.EntityIds;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

public class SimulationTest {
    /** It asks for a list of rows, so that keeping one up to date is part of every test. */
    private final Game game =
            Scripted.game((system, row) -> system.rowsWith(Rocket.class)).build();

    private final Simulation simulation = Simulation.create(game);

    private long firingLauncher() {
        long launcher = simulation.spawn(Launcher.class);
        simulation.set(launcher, Launcher.FIRE, 1);
        return launcher;
    }

    private void tick(int count) {
        for (int i = 0; i < count; i++) {
            simulation.step();
        }
    }

    private List<Long> rockets() {
        List<Long> rockets = new ArrayList<>();
        simulation.forEach(Rocket.class, rockets::add);
        return rockets;
    }

    @Test
    void whatASystemSpawnsIsSeenByLaterSystemsOfTheSameTick() {
        long launcher = firingLauncher();
        tick(1);

        long rocket = rockets().get(0);
        assertThat(simulation.get(rocket, Rocket.X)).isEqualTo(Fixed.ONE);
        assertThat(simulation.get(rocket, Rocket.SHOOTER)).isEqualTo(launcher);
    }

    @Test
    void componentsAddedAndRemovedInPlayChangeWhichSystemsRun() {
        long launcher = firingLauncher();
        tick(120);
        assertThat(simulation.has(launcher, Empty.class)).isTrue();
        assertThat(rockets()).isEmpty();

        simulation.remove(launcher, Empty.class);
        simulation.set(launcher, Launcher.AMMO, 2);
        tick(3);
        assertThat(rockets()).hasSize(2);
    }

    @Test
    void aReusedIndexGivesANewIdAndFreshValuesAlsoAcrossTheWrap() {
        Internals.of(simulation).entities().rootIds().age(0, EntityIds.MAX_GENERATION - 2);
        List<Long> ids = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            long launcher = simulation.spawn(Launcher.class);
            assertThat(simulation.get(launcher, Launcher.AMMO)).isEqualTo(100);
            assertThat(ids).noneMatch(simulation::exists);
            ids.add(launcher);
            simulation.set(launcher, Launcher.AMMO, 3);
            simulation.despawn(launcher);
            tick(1);
        }
        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id > 0 && EntityIds.index(id) == 0);
    }

    @Test
    void restoreBringsBackEntitiesComponentsAndTheIdsToCome() {
        long launcher = firingLauncher();
        tick(3);
        long savedHash = simulation.hash();
        SavedState saved = simulation.save();
        tick(4);
        long later = simulation.spawn(Launcher.class);
        long laterHash = simulation.hash();
        simulation.despawn(launcher);

        simulation.restore(saved);
        assertThat(simulation.hash()).isEqualTo(savedHash);
        assertThat(simulation.tick()).isEqualTo(3);
        assertThat(simulation.exists(later)).isFalse();
        tick(4);
        assertThat(simulation.spawn(Launcher.class)).isEqualTo(later);
        assertThat(simulation.hash()).isEqualTo(laterHash);
    }

    @Test
    void theHashCoversEntitiesComponentsAndValues() {
        List<Long> hashes = new ArrayList<>(List.of(simulation.hash()));
        long entity = simulation.spawn();
        hashes.add(simulation.hash());
        simulation.add(entity, Empty.class);
        hashes.add(simulation.hash());
        simulation.add(entity, Rocket.class);
        hashes.add(simulation.hash());
        simulation.set(entity, Rocket.SHOOTER, 1L << 50);
        hashes.add(simulation.hash());

        assertThat(hashes).doesNotHaveDuplicates();
    }

    @Test
    void anEventIsDeliveredOnceHoweverOftenItsTickIsReplayed() {
        List<String> events = new ArrayList<>();
        simulation.addEventListener(event -> events.add(
                event.tick() + "/" + event.ordinal() + "/" + event.get(Rockets.SIZE) + "/" + event.get(Rockets.BY)));
        long launcher = firingLauncher();
        SavedState start = simulation.save();
        for (int replay = 0; replay < 10; replay++) {
            simulation.restore(start);
            tick(5);
        }
        assertThat(events).containsExactly("5/0/1/" + launcher, "5/1/2/0");
    }

    @Test
    void forEachSurvivesDespawnsAndFlushesInItsAction() {
        for (int i = 0; i < 5; i++) {
            simulation.spawn(Rocket.class);
        }
        simulation.forEach(Rocket.class, rocket -> {
            simulation.despawn(rocket);
            simulation.system(Rockets.FlightSystem.class);
        });
        assertThat(simulation.entityCount()).isZero();
    }

    public static final class Sprite extends Component {
        int framesDrawn;
    }

    static final class DrawSystem extends IteratingSystem {
        DrawSystem() {
            super(Aspect.all(Sprite.class, Rocket.class));
        }

        @Override
        protected void process(int entityId) {
            world.getMapper(Sprite.class).get(entityId).framesDrawn++;
        }
    }

    @Test
    void ordinaryArtemisSystemsRunInFramesAndSimulatedOnesInTicks() {
        Simulation drawn = Simulation.create(game, world -> world.with(new DrawSystem()));
        long rocket = drawn.spawn(Rocket.class);
        Sprite sprite = drawn.attach(rocket, Sprite.class);

        drawn.step();
        drawn.step();
        drawn.world().process();

        assertThat(sprite.framesDrawn).isEqualTo(1);
        assertThat(drawn.get(rocket, Rocket.FUSE_TICKS)).isEqualTo(3);
        assertThat(drawn.entity(drawn.artemisId(rocket))).isEqualTo(rocket);
    }

    @Test
    void anAttachedComponentIsMadeOnceAndGoesWithItsEntity() {
        long first = simulation.spawn(Rocket.class);
        simulation.attach(first, Sprite.class).framesDrawn = 7;
        assertThat(simulation.attach(first, Sprite.class).framesDrawn).isEqualTo(7);

        simulation.despawn(first);
        tick(1);
        long second = simulation.spawn(Rocket.class);
        assertThat(simulation.attach(second, Sprite.class).framesDrawn).isZero();
        assertThatThrownBy(() -> simulation.attach(second, Launcher.class))
                .hasMessageStartingWith("Launcher is simulated: add it with");
    }

    @Test
    void artemisDeletesTheGamesOwnEntitiesButNotASimulatedOne() {
        long rocket = simulation.spawn(Rocket.class);
        int artemisId = simulation.artemisId(rocket);
        World world = simulation.world();
        int own = world.create();

        assertThatThrownBy(() -> world.delete(artemisId))
                .hasMessageStartingWith("entity 0v1 is simulated, so Artemis cannot delete it");
        assertThatThrownBy(world.getEntity(artemisId)::deleteFromWorld).hasMessageContaining("is simulated");
        world.delete(own);
        world.process();

        assertThat(world.getEntityManager().isActive(own)).isFalse();
        assertThat(rockets()).containsExactly(rocket);
        assertThat(simulation.artemisId(simulation.spawn())).isNotEqualTo(artemisId);
    }

    @Test
    void flagsAreReadAndWrittenAsBooleans() {
        long launcher = simulation.spawn(Launcher.class);
        assertThat(simulation.is(launcher, Launcher.FIRE)).isFalse();
        simulation.set(launcher, Launcher.FIRE, true);

        assertThat(simulation.is(launcher, Launcher.FIRE)).isTrue();
        assertThatThrownBy(() -> simulation.set(launcher, Launcher.AIM, true))
                .hasMessage("aim is not a flag or a button, so it cannot be true");
    }

    @Test
    void idsArePrintedAsMessagesShowThem() {
        long launcher = firingLauncher();
        tick(1);

        assertThat(Simulation.describe(launcher)).isEqualTo("0v1");
        assertThat(Simulation.describe(rockets().get(0))).isEqualTo("0v1.1");
        assertThat(Simulation.describe(Simulation.NO_ENTITY)).isEqualTo("NO_ENTITY");
        assertThat(Simulation.describe(3)).isEqualTo("3");
        assertThatThrownBy(() -> simulation.get(Simulation.NO_ENTITY, Rocket.X))
                .hasMessageStartingWith("NO_ENTITY is not an entity");
        assertThatThrownBy(() -> simulation.get(3, Rocket.X))
                .hasMessage("3 is not an entity id: it may be a row or an Artemis id");
    }

    @Test
    void editsMadeThroughArtemisAreFollowed() {
        long edited = simulation.spawn(Launcher.class);
        tick(1);
        simulation.world().getMapper(Rocket.class).create(simulation.artemisId(edited));
        simulation.world().getMapper(Launcher.class).remove(simulation.artemisId(edited));
        tick(1);

        assertThat(rockets()).containsExactly(edited);
        assertThat(simulation.has(edited, Launcher.class)).isFalse();
        assertThat(simulation.get(edited, Rocket.FUSE_TICKS)).isEqualTo(4);
    }

    @Test
    void mistakesExplainThemselves() {
        long launcher = firingLauncher();
        assertThatThrownBy(() -> simulation.set(launcher, Launcher.AMMO, 101))
                .hasMessage("Launcher.ammo cannot be 101: its declared range is 0 to 100");
        assertThatThrownBy(() -> simulation.get(launcher, Rocket.X)).hasMessageContaining("has no Rocket.x");
        assertThatThrownBy(() -> simulation.get(launcher + 1, Rocket.X)).hasMessageContaining("there is no entity");
        assertThatThrownBy(() -> simulation.get(launcher, Field.flag("stray")))
                .hasMessageContaining("stray belongs to no component");
        assertThatThrownBy(() -> Simulation.create(Game.builder()
                        .system(Phase.MOTION, Rockets.FlightSystem::new)
                        .build()))
                .hasMessageContaining("Rocket is not a component of this game");
    }

    @Test
    void spawningPastTheLimitIsRefused() {
        Simulation limited =
                Simulation.create(Rockets.builder().maxSpawnsPerTick(1).build());
        limited.set(limited.spawn(Launcher.class), Launcher.FIRE, 1);
        limited.step();
        limited.set(limited.spawn(Launcher.class), Launcher.FIRE, 1);

        assertThatThrownBy(limited::step).hasMessageContaining("raise Game.Builder.maxSpawnsPerTick");
    }

    @Test
    void ticksWithSpawnsEventsAndRollbacksAllocateNothing() {
        simulation.addEventListener(event -> {});
        long launcher = firingLauncher();
        SavedState saved = simulation.save();
        Runnable rounds = () -> {
            for (int i = 0; i < 300; i++) {
                simulation.set(launcher, Launcher.AMMO, 100);
                simulation.save(saved);
                tick(3);
                simulation.restore(saved);
                tick(3);
            }
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        // The JVM itself allocates a little on this thread when it compiles, so the quietest round counts.
        long leastBytes = Long.MAX_VALUE;
        for (int round = 0; round < 8; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            rounds.run();
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(leastBytes).isZero();
    }
}
