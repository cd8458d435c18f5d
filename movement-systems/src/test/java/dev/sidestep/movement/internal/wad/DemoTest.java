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
import java.util.Arrays;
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
        } catch (WadException refusal) {
            assertThat(refusal.getMessage()).matches("(a.lmp|test.wad): .+");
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
        } catch (WadException refusal) {
            assertThat(refusal.getMessage()).matches("test.wad: .+");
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
