package dev.sidestep.ecs.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules for the names of fields, components and events, which reports print and peers compare. */
public final class Names {
    public static final int MAX_LENGTH = 64;

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{Nd}\\p{Nl}\\p{No}_$ -]{1," + MAX_LENGTH + "}");

    private static final Pattern ELEMENT = Pattern.compile("(.+)\\[(\\d{1,4})]");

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

    /** The name of one element of an array. */
    public static String ofElement(String array, int index) {
        return array + "[" + index + "]";
    }

    /** The name of the array that this names an element of, or else the name itself. */
    public static String withoutIndex(String name) {
        Matcher element = ELEMENT.matcher(name);
        return element.matches() ? element.group(1) : name;
    }

    /** The index that this names, or -1. */
    public static int indexIn(String name) {
        Matcher element = ELEMENT.matcher(name);
        return element.matches() ? Integer.parseInt(element.group(2)) : -1;
    }

    public static void checkDistinct(String what, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (!seen.add(names.get(i))) {
                throw new IllegalArgumentException("two " + what + " are named " + names.get(i));
            }
        }
    }
}
