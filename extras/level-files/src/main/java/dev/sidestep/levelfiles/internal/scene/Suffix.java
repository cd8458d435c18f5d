package dev.sidestep.levelfiles.internal.scene;

/** The endings of a node's name that say what it is. */
public enum Suffix {
    // Godot's, which may follow any of three characters there.
    LEFT_OUT("-_$", "noimp", "navmesh", "occonly"),
    ONLY_SOLID("-_$", "colonly", "convcolonly"),
    SOLID_AND_DRAWN("-_$", "col", "convcol"),
    LOOP("-_$", "loop", "cycle"),

    // These need a hyphen, so that a room called red_spawn in a model that was made for another engine stays a room.
    ONLY_DRAWN("-", "nocol"),
    SPAWN("-", "spawn"),
    MARKER("-", "marker"),
    TRIGGER("-", "trigger"),
    MOVER("-", "mover");

    private final String separators;
    private final String words;

    Suffix(String separators, String... words) {
        this.separators = separators;
        this.words = String.join("|", words);
    }

    /** A regular expression for the suffix with its separator. */
    String pattern() {
        return "[" + separators + "](?:" + words + ")";
    }
}
