package dev.sidestep.demo.picture;

import com.badlogic.gdx.graphics.Color;
import dev.sidestep.demo.ctf.Side;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The colours of the game. */
public final class Palette {
    public static final Color HAZE = new Color(0.035f, 0.05f, 0.095f, 1);
    public static final Color PANEL = new Color(0.02f, 0.03f, 0.06f, 0.72f);
    public static final Color TEXT = Color.valueOf("f2f6fc");
    public static final Color FAINT = Color.valueOf("a3b1c6");
    public static final Color ACCENT = Color.valueOf("58d6ff");
    public static final Color GOOD = Color.valueOf("74e898");
    public static final Color WARNING = Color.valueOf("ffc247");
    public static final Color BAD = Color.valueOf("ff5d5d");
    public static final Color FIRE = Color.valueOf("ff7a29");
    public static final Color PICKUP = Color.valueOf("3dffb0");
    public static final Color STEEL = Color.valueOf("414b60");

    private static final Color RED_TEAM = Color.valueOf("ff4a3d");
    private static final Color BLUE_TEAM = Color.valueOf("4d8dff");

    /** An odd number of them, since entity ids step by a power of two. */
    private static final List<Color> PLAYERS = Stream.of(
                    "ff6b4a", "ffd23f", "ff5fc1", "b48cff", "ff9f2e", "c6f53b", "ff8fa3", "f4f0e0", "ff3d5a")
            .map(Color::valueOf)
            .toList();

    private Palette() {}

    public static Color of(Side side) {
        return side == Side.RED ? RED_TEAM : BLUE_TEAM;
    }

    /** Its team's, or else a warm colour that stands out from the cool floors, and is the same in every window. */
    public static Color ofPlayer(long id, @Nullable Side side) {
        if (side != null) {
            return of(side);
        }
        return PLAYERS.get(Math.floorMod(id, PLAYERS.size()));
    }
}
