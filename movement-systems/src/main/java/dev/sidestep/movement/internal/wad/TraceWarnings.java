package dev.sidestep.movement.internal.wad;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a demo's header asks for that a trace leaves out. */
public final class TraceWarnings {
    private TraceWarnings() {}

    public static List<String> of(WadMap map, Demo demo) {
        List<String> warnings = new ArrayList<>();
        recordedMap(demo, map.name())
                .filter(recorded -> !recorded.equals(map.name()))
                .ifPresent(recorded ->
                        warnings.add("the demo was recorded on " + recorded + ", but is traced on " + map.name()));
        if (demo.isDeathmatch()) {
            warnings.add("deathmatch starts are not simulated: the players begin at their player starts,"
                    + " so the path is not the original's");
        }
        long monsters = demo.hasMonsters() ? map.monstersIn(demo) : 0;
        if (monsters > 0) {
            warnings.add("monsters are not simulated, and this game has " + monsters
                    + ", so the path is the original's only until one blocks or hurts a player");
        }
        if (demo.hasRespawningMonsters()) {
            warnings.add("the demo asks for respawning monsters, which are not simulated");
        }
        if (demo.hasFastMonsters()) {
            warnings.add("the demo asks for fast monsters, which are not simulated");
        }
        return List.copyOf(warnings);
    }

    /** A header has only numbers, which each game spells in its own way. */
    private static Optional<String> recordedMap(Demo demo, String spelledLike) {
        if (spelledLike.matches("MAP\\d\\d")) {
            return Optional.of(String.format(Locale.ROOT, "MAP%02d", demo.map()));
        }
        return spelledLike.matches("E\\dM\\d")
                ? Optional.of("E" + demo.episode() + "M" + demo.map())
                : Optional.empty();
    }
}
