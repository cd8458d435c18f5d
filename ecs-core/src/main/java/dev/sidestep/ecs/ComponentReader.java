package dev.sidestep.ecs;

import com.artemis.Component;
import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the declaration of a component from the constants of its class. */
final class ComponentReader {
    private ComponentReader() {}

    /** With only the fields that are constants of the class itself. */
    static Declaration read(Class<? extends SimComponent> type) {
        if (Arrays.stream(type.getConstructors()).noneMatch(constructor -> constructor.getParameterCount() == 0)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " must be a public class with a public no-argument constructor");
        }
        // A constant may give a name to one element of an array, which is still one field.
        Set<FieldSpec> fields = Collections.newSetFromMap(new IdentityHashMap<>());
        for (java.lang.reflect.Field member : type.getDeclaredFields()) {
            if (!Modifier.isStatic(member.getModifiers())) {
                throw new IllegalArgumentException(type.getSimpleName() + "." + member.getName()
                        + " would be neither sent nor rolled back: declare it as a static Field constant");
            }
            fields.addAll(FieldFinder.specsOf(valueOf(member)));
        }
        return declare(type, new ArrayList<>(fields));
    }

    /**
     * Adds to each component the fields that it holds indirectly, such as in a Java array. A class may hold a field only to
     * refer to it, so a field is skipped if it is a constant of a component, belongs to an event, is held by several
     * components, or has the name of one of the holder's constants, from which a modifier has then derived it.
     */
    static Map<Class<? extends Component>, Declaration> withHeldFields(
            Map<Class<? extends SimComponent>, Declaration> components, List<Declaration> events) {
        Set<FieldSpec> owned = Collections.newSetFromMap(new IdentityHashMap<>());
        components.values().forEach(component -> owned.addAll(component.fields()));
        events.forEach(event -> owned.addAll(event.fields()));
        Map<Class<?>, List<FieldSpec>> held = new HashMap<>();
        IdentityHashMap<FieldSpec, Integer> holders = new IdentityHashMap<>();
        for (Class<? extends SimComponent> type : components.keySet()) {
            List<FieldSpec> fields = FieldFinder.fieldsOf(type);
            held.put(type, fields);
            fields.forEach(field -> holders.merge(field, 1, Integer::sum));
        }
        Map<Class<? extends Component>, Declaration> whole = new LinkedHashMap<>();
        components.forEach((type, own) -> {
            Set<String> ownNames = own.fields().stream().map(FieldSpec::name).collect(Collectors.toSet());
            List<FieldSpec> fields = new ArrayList<>(own.fields());
            held.getOrDefault(type, List.of()).stream()
                    .filter(field -> !owned.contains(field) && holders.getOrDefault(field, 0) == 1)
                    .filter(field -> !ownNames.contains(field.name()))
                    .forEach(fields::add);
            whole.put(type, declare(type, fields));
        });
        return whole;
    }

    private static Declaration declare(Class<?> type, List<FieldSpec> fields) {
        // The JVM does not promise to list members in any order.
        fields.sort(Comparator.comparing((FieldSpec field) -> Names.withoutIndex(field.name()))
                .thenComparingInt(field -> Names.indexIn(field.name())));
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
