package dev.sidestep.web.client.internal.patch;

import java.lang.reflect.AccessibleObject;
import org.jspecify.annotations.Nullable;

/** The methods of reflection that the library uses and TeaVM lacks. */
public final class ReflectionPatch {
    private ReflectionPatch() {}

    public static boolean isRecord(Class<?> type) {
        return type.getSuperclass() == Record.class;
    }

    public static boolean isAnonymousClass(Class<?> type) {
        return type.getSimpleName().isEmpty();
    }

    public static @Nullable Class<?> componentType(Class<?> type) {
        return type.getComponentType();
    }

    public static boolean trySetAccessible(AccessibleObject member) {
        return true;
    }

    /** There is one loader, which is not the platform's. The platform's classes show no members in any case. */
    public static @Nullable ClassLoader getPlatformClassLoader() {
        return null;
    }
}
