package dev.sidestep.web.client.internal.standin;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Stands in for the JDK's. A record's instance fields are its components, and TeaVM lists them in their order. */
public final class RecordComponent {
    private final Field field;
    private final Method accessor;

    private RecordComponent(Field field, Method accessor) {
        this.field = field;
        this.accessor = accessor;
    }

    /** Becomes a method of {@link Class}. */
    public static RecordComponent[] getRecordComponents(Class<?> type) throws NoSuchMethodException {
        List<RecordComponent> components = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                components.add(new RecordComponent(field, type.getDeclaredMethod(field.getName())));
            }
        }
        return components.toArray(new RecordComponent[0]);
    }

    public String getName() {
        return field.getName();
    }

    public Class<?> getType() {
        return field.getType();
    }

    public Type getGenericType() {
        return field.getGenericType();
    }

    public Method getAccessor() {
        return accessor;
    }
}
