package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rockets.Launcher;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

public class RollbackCheckTest {
    private static void script(Simulation simulation) {
        if (simulation.tick() % 7 == 0) {
            simulation.set(simulation.spawn(Launcher.class), Launcher.FIRE, 1);
        }
    }

    /** Counts in a Java field, as UT99's dodge timer lives outside what a correction restores. */
    abstract static class CountingSystem extends SimSystem {
        private int ticksSeen;

        CountingSystem() {
            super(Aspect.all(Launcher.class));
        }

        abstract void everyThirdTick(int row);

        @Override
        protected void process(Rows rows) {
            if (++ticksSeen % 3 == 0) {
                everyThirdTick(rows.get(0));
            }
        }
    }

    @Test
    void aGameThatKeepsEverythingInColumnsPasses() {
        assertThatCode(() -> RollbackCheck.builder(Rockets.builder().build())
                        .ticks(150)
                        .eachTick(RollbackCheckTest::script)
                        .run())
                .doesNotThrowAnyException();
    }

    @Test
    void stateOutsideAColumnIsNamedByTheFirstFieldItChanges() {
        Game game = Rockets.builder()
                .system(Phase.REACTION, () -> new CountingSystem() {
                    @Override
                    void everyThirdTick(int row) {
                        set(Launcher.AMMO, row, 100);
                    }
                })
                .build();

        assertThatThrownBy(() -> RollbackCheck.builder(game)
                        .ticks(20)
                        .eachTick(RollbackCheckTest::script)
                        .run())
                .hasMessageStartingWith("Replaying tick 2, Launcher.ammo of entity 0v1 is 100 instead of 98.")
                .hasMessageContaining("RollbackCheckTest$1 remembers something outside its components");
    }

    @Test
    void stateThatOnlyShowsInEventsIsFoundToo() {
        Game game = Rockets.builder()
                .system(Phase.REACTION, () -> new CountingSystem() {
                    @Override
                    void everyThirdTick(int row) {
                        emit(Rockets.BURST, row);
                    }
                })
                .build();

        assertThatThrownBy(() -> RollbackCheck.builder(game)
                        .ticks(20)
                        .eachTick(RollbackCheckTest::script)
                        .run())
                .hasMessageStartingWith("Replaying tick 2, the events are [burst")
                .hasMessageContaining("RollbackCheckTest$2 remembers");
    }

    @Test
    void aScriptThatGivesNoSystemARowFails() {
        RollbackCheck.Builder check =
                RollbackCheck.builder(Rockets.builder().build()).setUp(world -> world.spawn(Rockets.Empty.class));

        assertThatThrownBy(check::run).hasMessageStartingWith("No system got a row in 300 ticks");
        assertThatThrownBy(() -> check.ticks(0)).hasMessage("a check needs at least 1 tick, not 0");
        assertThatThrownBy(check.eachTick(Simulation::step)::run).hasMessageEndingWith("the RollbackCheck steps it");
    }

    @Test
    void aColumnWriteOutOfRangeIsNamed() {
        Game game = Scripted.game((system, row) -> system.column(Launcher.AMMO)[row] -= 40)
                .build();

        assertThatThrownBy(RollbackCheck.builder(game).setUp(world -> world.spawn(Launcher.class))::run)
                .hasMessageStartingWith(
                        "In tick 3, Scripted wrote to a column for entity 0v1, but Launcher.ammo cannot be -20");
    }

    @Test
    void aValueThatALaterSystemBringsBackIntoRangePasses() {
        Game game = Scripted.game((system, row) -> system.set(Launcher.AMMO, row, 1))
                .system(Phase.MOTION, () -> new SimSystem(Aspect.all(Launcher.class)) {
                    @Override
                    protected void process(Rows rows) {
                        column(Launcher.AMMO)[rows.get(0)] = -1;
                    }
                })
                .build();

        assertThatCode(RollbackCheck.builder(game).setUp(world -> world.spawn(Launcher.class))::run)
                .doesNotThrowAnyException();
    }

    @Test
    void whatAListenerChangesCountsAsTheScripts() {
        assertThatCode(RollbackCheck.builder(Rockets.builder().build())
                        .setUp(world -> world.addEventListener(event -> world.spawn(Rockets.Empty.class)))
                        .eachTick(RollbackCheckTest::script)
                        .ticks(20)::run)
                .doesNotThrowAnyException();
    }

    public static final class Secrets extends SimComponent {
        static final Field AGE = Field.integer("age", 0, 1000).sentToNobody();
        static final Field LUCK = Field.integer("luck", 0, 9).sentToNobody();
        static final Field PURSE = Field.integer("purse", 0, 9).sentToOwner();
    }

    /** Two players, each with 5 luck and 7 in the purse. */
    private static RollbackCheck.Builder withSecrets(ObjIntConsumer<SimSystem> action) {
        return RollbackCheck.builder(
                        Scripted.game(action).components(Secrets.class).build())
                .ticks(10)
                .setUp(world -> {
                    for (int i = 0; i < 2; i++) {
                        long player = world.spawn(Launcher.class, Secrets.class);
                        world.set(player, Secrets.LUCK, 5);
                        world.set(player, Secrets.PURSE, 7);
                    }
                });
    }

    @Test
    void aResultThatDependsOnAFieldThatStaysOnTheServerIsNamed() {
        RollbackCheck.Builder check =
                withSecrets((system, row) -> system.set(Launcher.AMMO, row, system.get(Secrets.LUCK, row)));

        assertThatThrownBy(check::run)
                .hasMessageStartingWith(
                        "Predicting tick 1 for the owner of entity 0v1, after Scripted, Launcher.ammo of "
                                + "entity 0v1 is 0 instead of 5. That depends on Secrets.luck, which this client is not sent.");
        assertThatCode(check.serverDecides(Secrets.class)::run).doesNotThrowAnyException();
    }

    @Test
    void soIsAnEventOrAFailureThatDependsOnOne() {
        assertThatThrownBy(withSecrets((system, row) ->
                        system.emit(Rockets.BURST, row).set(Rockets.SIZE, system.get(Secrets.LUCK, row)))::run)
                .hasMessageContainingAll("the events are [burst[0,", "Secrets.luck");
        assertThatThrownBy(withSecrets(
                        (system, row) -> system.set(Secrets.AGE, row, 10 / system.get(Secrets.LUCK, row)))::run)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("/ by zero", "Secrets.luck");
    }

    @Test
    void aPlayerMayNotDependOnAnothersInputWhichOnlyItsSimulatorsAreSent() {
        RollbackCheck.Builder check = withSecrets((system, row) -> system.set(
                        Launcher.AMMO,
                        row,
                        system.get(Launcher.FIRE, system.rowsWith(Secrets.class).get(0))))
                .eachTick(world -> world.forEach(Launcher.class, player -> world.set(player, Launcher.FIRE, true)));

        assertThatThrownBy(check::run)
                .hasMessageContainingAll("for the owner of entity 1v1", "depends on Launcher.fire");
    }

    public static final class Orders extends SimComponent {
        static final Field GOAL = Field.integer("goal", 0, 9).sentToTeam();
    }

    /** A player of team 1, and a post of some team that has orders. */
    private static RollbackCheck.Builder withPost(int team, boolean isSecret, ObjIntConsumer<SimSystem> action) {
        return RollbackCheck.builder(Scripted.game(action)
                        .components(Team.class, Orders.class)
                        .build())
                .ticks(3)
                .setUp(world -> {
                    world.set(world.spawn(Launcher.class, Team.class), Team.NUMBER, 1);
                    long post = world.spawn(Orders.class, Team.class);
                    world.set(post, Team.NUMBER, team);
                    world.set(post, Team.SECRET, isSecret);
                    world.set(post, Orders.GOAL, 4);
                });
    }

    @Test
    void aPlayerMayDependOnItsOwnTeamsFieldsButNotOnAnothers() {
        ObjIntConsumer<SimSystem> obey = (system, row) -> system.set(
                Launcher.AMMO,
                row,
                system.get(Orders.GOAL, system.rowsWith(Orders.class).get(0)));

        assertThatCode(withPost(1, false, obey)::run).doesNotThrowAnyException();
        assertThatThrownBy(withPost(2, false, obey)::run).hasMessageContaining("depends on Orders.goal");
    }

    @Test
    void norOnAnotherTeamsSecretEntity() {
        ObjIntConsumer<SimSystem> count = (system, row) ->
                system.set(Launcher.AMMO, row, system.rowsWith(Orders.class).size());

        assertThatCode(withPost(1, true, count)::run).doesNotThrowAnyException();
        assertThatCode(withPost(2, false, count)::run).doesNotThrowAnyException();
        assertThatThrownBy(withPost(2, true, count)::run)
                .hasMessageContaining("is 0 instead of 1. That depends on another team's secret entity");
        assertThatCode(withPost(2, true, count).serverDecides(Orders.class)::run)
                .doesNotThrowAnyException();
    }

    @Test
    void aPlayerMayDependOnItsOwnPurseButNotOnAnothers() {
        assertThatCode(withSecrets((system, row) -> {
                    system.set(Launcher.AMMO, row, system.get(Secrets.PURSE, row));
                    system.set(Secrets.AGE, row, system.get(Secrets.AGE, row) + system.get(Secrets.LUCK, row));
                })::run)
                .doesNotThrowAnyException();
        assertThatThrownBy(withSecrets((system, row) -> system.set(
                        Launcher.AMMO,
                        row,
                        system.get(Secrets.PURSE, system.rowsWith(Secrets.class).get(0))))::run)
                .hasMessageContainingAll("for the owner of entity 1v1", "depends on Secrets.purse");
    }
}
