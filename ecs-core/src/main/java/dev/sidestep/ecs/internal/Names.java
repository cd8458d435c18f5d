package dev.sidestep.ecs.internal;

import java.util.List;
import java.util.regex.Pattern;

/** The rules for the names of fields, components and events, which reports print and peers compare. */
public final class Names {
    public static final int MAX_LENGTH = 64;

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_$ -]{1," + MAX_LENGTH + "}");

    private Names() {}

    public static boolean isValid(String name) {
        return NAME.matcher(name).matches();
    }

    /** A class as messages name it. An anonymous one has no simple name. */
    public static String of(Class<?> type) {
        return type.isAnonymousClass() ? type.getName() : type.getSimpleName();
    }

    public static void check(String what, String name) {
        if (!isValid(name)) {
            throw new IllegalArgumentException("the " + what + " name \"" + name + "\" must be 1 to " + MAX_LENGTH
                    + " letters, digits, spaces, hyphens or underscores");
        }
    }

    public static void checkDistinct(String what, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            if (names.indexOf(names.get(i)) != i) {
                throw new IllegalArgumentException("two " + what + " are named " + names.get(i));
            }
        }
    }
}
