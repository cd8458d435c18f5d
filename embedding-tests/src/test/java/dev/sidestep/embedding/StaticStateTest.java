package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.guest.Matches;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

/** Nothing that a static field leads to can change. An array can, so it is shown not to in play. */
class StaticStateTest {
    @Test
    void theLibraryHasNoGlobalState(@TempDir Path folder) throws Exception {
        List<Class<?>> classes = libraryClasses();
        Census before = new Census(classes);

        Matches.play(folder.resolve("match.sidestep"), () -> {});

        assertThat(before.mutable).isEmpty();
        assertThat(new Census(classes).tables).isNotEmpty().isEqualTo(before.tables);
    }

    static final class Offender {
        static final List<Object> NESTED = List.of(new AtomicInteger(), new Tally());
        static final Map<String, String> CACHE = new HashMap<>();
        static final int[] SCRATCH = {0};
        static int count;
    }

    static final class Tally {
        int count;
    }

    @Test
    void eachKindOfGlobalStateIsFound() throws IllegalAccessException {
        Census before = new Census(List.of(Offender.class));
        Offender.SCRATCH[0]++;

        assertThat(before.mutable)
                .map(path -> path.replace(Offender.class.getName(), ""))
                .containsExactlyInAnyOrder(".NESTED[0]", ".NESTED[1].count", ".CACHE", ".count");
        assertThat(new Census(List.of(Offender.class)).tables).isNotEqualTo(before.tables);
    }

    private static List<Class<?>> libraryClasses() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (Library library : Library.values()) {
            for (String entry : Library.entriesOf(library.artifact(".jar"))) {
                if (entry.endsWith(".class")) {
                    classes.add(
                            Class.forName(entry.replaceFirst("\\.class$", "").replace('/', '.')));
                }
            }
        }
        return classes;
    }

    /** Everything that the static fields of some classes lead to, named by the way there. */
    private static final class Census {
        /** Values, and services through which one user cannot affect another. */
        private static final List<Class<?>> STATELESS = List.of(
                String.class,
                Boolean.class,
                Character.class,
                Byte.class,
                Short.class,
                Integer.class,
                Long.class,
                Float.class,
                Double.class,
                Duration.class,
                InstantSource.system().getClass(),
                Pattern.class,
                Class.class,
                Member.class,
                MethodHandle.class,
                VarHandle.class,
                Logger.class,
                SecureRandom.class);

        final List<String> mutable = new ArrayList<>();
        final Map<String, List<Object>> tables = new HashMap<>();
        private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

        Census(List<Class<?>> classes) throws IllegalAccessException {
            for (Class<?> type : classes) {
                visitFields(type.getName(), type, null);
            }
        }

        /** Visits the static fields if there is no {@code owner}, and else the others. */
        private void visitFields(String path, Class<?> type, Object owner) throws IllegalAccessException {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) == (owner == null)) {
                    if (!Modifier.isFinal(field.getModifiers())) {
                        mutable.add(path + "." + field.getName());
                    }
                    field.setAccessible(true);
                    visit(path + "." + field.getName(), field.get(owner));
                }
            }
        }

        private void visit(String path, Object value) throws IllegalAccessException {
            if (value == null || STATELESS.stream().anyMatch(type -> type.isInstance(value)) || !seen.add(value)) {
                return;
            }
            if (value.getClass().isArray()) {
                List<Object> elements = new ArrayList<>();
                for (int i = 0; i < Array.getLength(value); i++) {
                    elements.add(Array.get(value, i));
                }
                tables.put(path, elements);
                visitEach(path, elements);
            } else if (value instanceof Collection<?> elements && isUnmodifiable(value)) {
                visitEach(path, elements);
            } else if (value instanceof Map<?, ?> map && isUnmodifiable(value)) {
                visitEach(path + ".keys", map.keySet());
                visitEach(path, map.values());
            } else if (isOurs(value.getClass())) {
                for (Class<?> type = value.getClass(); isOurs(type); type = type.getSuperclass()) {
                    visitFields(path, type, value);
                }
            } else {
                mutable.add(path);
            }
        }

        private void visitEach(String path, Collection<?> elements) throws IllegalAccessException {
            int index = 0;
            for (Object element : elements) {
                visit(path + "[" + index++ + "]", element);
            }
        }

        private static boolean isUnmodifiable(Object value) {
            return value.getClass().getName().startsWith("java.util.ImmutableCollections$");
        }

        private static boolean isOurs(Class<?> type) {
            return type.getName().startsWith("dev.sidestep.");
        }
    }
}
