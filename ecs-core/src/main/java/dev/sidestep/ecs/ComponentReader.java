package dev.sidestep.ecs;

import dev.sidestep.ecs.internal.Audience;
import dev.sidestep.ecs.internal.Declaration;
import dev.sidestep.ecs.internal.FieldSpec;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the declaration of a component from the constants of its class. */
final class ComponentReader {
    private ComponentReader() {}

    static Declaration read(Class<? extends SimComponent> type) {
        if (Arrays.stream(type.getConstructors()).noneMatch(constructor -> constructor.getParameterCount() == 0)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " must be a public class with a public no-argument constructor");
        }
        List<FieldSpec> fields = new ArrayList<>();
        for (java.lang.reflect.Field member : type.getDeclaredFields()) {
            if (!Modifier.isStatic(member.getModifiers())) {
                throw new IllegalArgumentException(type.getSimpleName() + "." + member.getName()
                        + " would be neither sent nor rolled back: declare it as a static Field constant");
            }
            Object constant = valueOf(member);
            if (constant instanceof Field field) {
                fields.add(field.spec);
            } else if (constant instanceof LongField field) {
                fields.add(field.spec);
            }
        }
        // The JVM does not promise to list members in any order.
        fields.sort(Comparator.comparing(FieldSpec::name));
        return new Declaration(type.getSimpleName(), fields, Audience.EVERYONE);
    }

    private static @Nullable Object valueOf(java.lang.reflect.Field member) {
        try {
            member.setAccessible(true);
            return member.get(null);
        } catch (IllegalAccessException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "cannot read " + member.getDeclaringClass().getSimpleName() + "." + member.getName()
                            + ": declare the game's module as an open module",
                    e);
        }
    }
}
