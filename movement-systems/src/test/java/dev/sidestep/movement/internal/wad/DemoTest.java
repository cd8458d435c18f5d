package dev.sidestep.movement.internal.wad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.ecs.SavedState;
import dev.sidestep.movement.ArenaRules;
import dev.sidestep.movement.Damage;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.movement.RandomPlayers;
import dev.sidestep.movement.component.Movement;
import dev.sidestep.movement.level.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DemoTest {
    private static final byte[] RUN_EAST = TestWad.demo(1, 20, 50, 0, 0);

    @Test
    void tracesTheSpawnStateAndThenEachTic() throws IOException {
        assertThat(states(new TestWad().load(), RUN_EAST, 1))
                .hasSize(22)
                .startsWith(
                        "tic,x,y,z,momx,momy,momz,angle",
                        "0,4194304,8388608,0,0,0,0,0",
                        "1,4296702,8388647,0,92798,35,0,0");
    }

    @Test
    void tracesTheChosenPlayerWithTheWholeRangeOfCommands() throws IOException {
        assertThat(states(new TestWad().load(), TestWad.demo(2, 1, 0, -128, 64), 2))
                .endsWith("1,4194204,13369340,0,-91,237564,0,0");
    }

    @Test
    void tracesTheCrossingsOfOnePlayer() throws IOException {
        StringBuilder out = new StringBuilder();
        TraceWriter.writeCrossings(new TestWad().load(), Demo.of("a.lmp", TestWad.demo(2, 20, 50, 0, 0)), 1, out);

        assertThat(out).hasToString("tic,line,side\n10,6,0\n");
    }

    @Test
    void nothingMovesFromOnePlayersPauseUntilAnothersEndsIt() throws IOException {
        WadMap map = new TestWad().load();
        byte[] paused = TestWad.demo(2, 23, 50, 0, 1);
        paused[buttonsOf(2, 1)] = (byte) 0x81;
        paused[buttonsOf(5, 0)] = (byte) 0x85;
        List<String> plain = withoutTics(states(map, TestWad.demo(2, 20, 50, 0, 1), 1));
        List<String> expected = new ArrayList<>(plain);
        expected.addAll(4, Collections.nCopies(3, plain.get(3)));
        StringBuilder crossings = new StringBuilder();
        TraceWriter.writeCrossings(map, Demo.of("a.lmp", paused), 1, crossings);

        assertThat(withoutTics(states(map, paused, 1))).isEqualTo(expected);
        assertThat(states(map, paused, 1)).last().asString().startsWith("23,");
        assertThat(crossings).hasToString("tic,line,side\n13,6,0\n");
    }

    @Test
    void firingSavingAndTwoRequestsInOneTicDoNotPause() throws IOException {
        WadMap map = new TestWad().load();
        byte[] plain = TestWad.demo(2, 9, 50, 0, 0);
        byte[] busy = plain.clone();
        busy[buttonsOf(1, 0)] = 0x01;
        busy[buttonsOf(2, 0)] = (byte) 0x82;
        busy[buttonsOf(3, 0)] = (byte) 0x83;
        busy[buttonsOf(4, 0)] = (byte) 0x81;
        busy[buttonsOf(4, 1)] = (byte) 0x81;

        assertThat(states(map, busy, 1)).isEqualTo(states(map, plain, 1));
    }

    @Test
    void warnsOfWhatTheHeaderAsksForAndTheTraceLacks() throws IOException {
        WadMap empty = new TestWad().load();
        WadMap withImp = new TestWad().set("THINGS", 13, 3001).load();
        WadMap withImpWhenEasy =
                new TestWad().set("THINGS", 13, 3001).set("THINGS", 14, 1).load();

        assertThat(warnings(empty, RUN_EAST)).isEmpty();
        assertThat(warnings(empty, with(3, 12))).contains("recorded on MAP12, but is traced on MAP01");
        assertThat(warnings(empty, with(4, 2))).startsWith("deathmatch starts are not simulated");
        assertThat(warnings(empty, with(5, 1))).contains("respawning monsters");
        assertThat(warnings(empty, with(6, 1))).contains("fast monsters");
        assertThat(warnings(withImp, RUN_EAST)).startsWith("monsters are not simulated, and this game has 1,");
        assertThat(warnings(withImp, with(7, 1))).isEmpty();
        assertThat(warnings(withImpWhenEasy, RUN_EAST)).isEmpty();
        assertThat(warnings(WadFile.of("a", new TestWad().file("PWAD", "E2M1")).map("E2M1"), RUN_EAST))
                .contains("recorded on E1M1");
    }

    @Test
    void aLineWithNoSideStopsAPlayerAndIsNoDoor() throws IOException {
        TestWad wad = new TestWad().set("LINEDEFS", 47, TestWad.NONE).set("LINEDEFS", 48, TestWad.NONE);
        WadMap map = wad.set("LINEDEFS", 45, 1).load();

        assertThat(finalX(DemoPlayback.start(map, Demo.of("a.lmp", RUN_EAST)))).isBetween(111.0, 112.0);
        assertThat(map.level().sectors()).isEqualTo(new TestWad().load().level().sectors());
    }

    @Test
    void doorsStayShutInATrace() throws IOException {
        WadMap map = new TestWad().set("SECTORS", 14, 16).set("LINEDEFS", 45, 1).load();

        assertThat(finalX(DemoPlayback.start(map, Demo.of("a.lmp", RUN_EAST)))).isBetween(111.0, 112.0);
    }

    @Test
    void restoringTheSimulationRewindsTheDemo() throws IOException {
        DemoPlayback playback = DemoPlayback.start(new TestWad().load(), Demo.of("a.lmp", RUN_EAST));
        SavedState start = playback.simulation().save();
        double first = finalX(playback);
        playback.simulation().restore(start);

        assertThat(finalX(playback)).isEqualTo(first).isGreaterThan(128);
    }

    @Test
    void aMapWithoutItsIndexesPlaysTheSameButCannotBeTraced() throws IOException {
        WadMap noNodes = new TestWad().without("SEGS", "SSECTORS", "NODES").load();
        WadMap noBlockmap = new TestWad().without("BLOCKMAP").load();

        assertThat(hashOfPlay(noNodes)).isEqualTo(hashOfPlay(new TestWad().load()));
        assertThat(hashOfPlay(noBlockmap))
                .isEqualTo(hashOfPlay(new TestWad().without("NODES", "BLOCKMAP").load()));
        assertThatThrownBy(() -> states(noNodes, RUN_EAST, 1))
                .hasMessage("test.wad: MAP01: a trace needs the map's own nodes and blockmap, and it has no usable"
                        + " nodes; run a node builder on it");
        assertThatThrownBy(() -> states(noBlockmap, RUN_EAST, 1)).hasMessageContaining("no usable blockmap");
        assertThatThrownBy(() -> states(
                        new TestWad().putBytes("NODES", TestWad.ascii("ZNOD")).load(), RUN_EAST, 1))
                .hasMessageContaining("the map has extended nodes; build plain ones");
    }

    @Test
    void namesWhatIsWrongWithADemo() throws IOException {
        WadMap map = new TestWad().load();

        assertThatThrownBy(() -> Demo.of("a.lmp", new byte[5])).hasMessageStartingWith("a.lmp: not a demo");
        assertThatThrownBy(() -> Demo.of("a.lmp", with(0, 202))).hasMessageContaining("unsupported demo version 202");
        assertThatThrownBy(() -> Demo.of("a.lmp", with(1, 5))).hasMessageContaining("skill is 5");
        assertThatThrownBy(() -> Demo.of("a.lmp", with(9, 0))).hasMessageContaining("has no players");
        assertThatThrownBy(() -> Demo.of("a.lmp", Arrays.copyOf(RUN_EAST, 23)))
                .hasMessage("a.lmp: truncated: the demo has no end marker after 2 tics");
        assertThatThrownBy(() -> states(map, RUN_EAST, 2)).hasMessage("a.lmp: the demo has no player 2; it has [1]");
        assertThatThrownBy(() -> states(map, TestWad.demo(3, 1, 0, 0, 0), 1))
                .hasMessage("test.wad: MAP01: has no start for the demo's player 3");
    }

    @Property(seed = "4", tries = 500)
    void aDamagedDemoIsRefusedInOneLineOrTraced(@ForAll long seed) throws IOException {
        byte[] bytes = Damage.to(TestWad.demo(2, 10, 50, 40, 3), seed);
        try {
            Demo demo = Demo.of("a.lmp", bytes);
            assertThat(states(new TestWad().load(), bytes, demo.players().get(0)))
                    .hasSize(demo.tics() + 2);
            Damage.countOutcome(true);
        } catch (WadException refusal) {
            assertThat(refusal.getMessage()).matches("(a.lmp|test.wad): .+");
            Damage.countOutcome(false);
        }
    }

    @Property(seed = "5", tries = 1000)
    void aDamagedWadIsRefusedInOneLineOrPlayed(@ForAll long seed) throws IOException {
        try {
            WadFile wad = WadFile.of("test.wad", Damage.to(new TestWad().file("PWAD", "MAP01"), seed));
            WadMap map = wad.map(wad.mapNames().get(0));
            Damage.assertPlayable(ArenaRules.builder(map.level()).build());
            assertThat(states(map, RUN_EAST, 1)).hasSize(22);
            Damage.assertPlayable(DoomRules.builder(map.level()).build());
            Damage.countOutcome(true);
        } catch (WadException refusal) {
            assertThat(refusal.getMessage()).matches("test.wad: .+");
            Damage.countOutcome(false);
        }
    }

    private static long hashOfPlay(WadMap map) {
        Level level = map.level();
        return RandomPlayers.hashAfter(200, DoomRules.builder(level).build());
    }

    private static double finalX(DemoPlayback playback) {
        while (playback.advance()) {}
        return Fixed.toUnits(playback.simulation().get(playback.entity(1), Movement.X));
    }

    /** In a demo of two players. */
    private static int buttonsOf(int tic, int seat) {
        return 13 + 8 * tic + 4 * seat + 3;
    }

    private static List<String> withoutTics(List<String> rows) {
        return rows.stream().map(row -> row.substring(row.indexOf(','))).toList();
    }

    private static String warnings(WadMap map, byte[] demo) throws IOException {
        return String.join("\n", TraceWarnings.of(map, Demo.of("a.lmp", demo)));
    }

    private static byte[] with(int offset, int value) {
        byte[] bytes = RUN_EAST.clone();
        bytes[offset] = (byte) value;
        return bytes;
    }

    private static List<String> states(WadMap map, byte[] demo, int player) throws IOException {
        StringBuilder out = new StringBuilder();
        TraceWriter.writeStates(map, Demo.of("a.lmp", demo), player, out);
        return out.toString().lines().toList();
    }
}
