package dev.sidestep.web.client.internal.compiler;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.annotations.All;
import com.artemis.annotations.AspectDescriptor;
import com.artemis.annotations.Exclude;
import com.artemis.annotations.One;
import com.artemis.annotations.Wire;
import dev.sidestep.ecs.SimComponent;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.teavm.extension.introspect.IntrospectClass;
import org.teavm.extension.introspect.IntrospectField;
import org.teavm.extension.introspect.IntrospectMethod;
import org.teavm.extension.introspect.IntrospectParameterizedType;
import org.teavm.extension.introspect.IntrospectType;
import org.teavm.extension.spi.reflection.SimpleReflectionPolicy;

/** Keeps what Sidestep and Artemis reach by reflection, so that a game lists none of its classes. */
public final class GameReflection extends SimpleReflectionPolicy {
    private static final Pattern FIELD_KINDS = Pattern.compile("dev\\.sidestep\\.ecs\\.(\\w*Field|FieldArray)");

    @Override
    protected void setup() {
        // Artemis makes components, and fills in a system's mappers and the systems that it refers to.
        selectClasses(extending(Component.class))
                .reflectableMethods(
                        method -> method.isConstructor() && method.parameters().isEmpty());
        selectClasses(extending(BaseSystem.class)).reflectableFields(this::isInjected);

        // A component is declared by its constants, and by the fields that other classes hold for it.
        selectClasses(extending(SimComponent.class)).reflectableFields(field -> true);
        selectClasses(type -> !isEngine(type))
                .reflectableFields(field -> mayHoldFields(field.genericType(), new HashSet<>()));

        // Any record may be a message. TeaVM keeps the members only of those that are looked at.
        selectClasses(type ->
                        type.superclass() != null && type.superclass().name().equals("java.lang.Record"))
                .reflectableFields(INSTANCE)
                .reflectableMethods(GameReflection::isConstructorOrAccessor);
    }

    private boolean isInjected(IntrospectField field) {
        return extending(ComponentMapper.class).or(extending(BaseSystem.class)).test(field.type())
                || Stream.of(Wire.class, All.class, One.class, Exclude.class, AspectDescriptor.class)
                        .anyMatch(field::hasAnnotation);
    }

    private static boolean isConstructorOrAccessor(IntrospectMethod method) {
        return method.isConstructor()
                || (method.parameters().isEmpty() && method.declaringClass().declaredField(method.name()) != null);
    }

    private static boolean mayHoldFields(IntrospectType type, Set<String> seen) {
        if (type instanceof IntrospectParameterizedType generic) {
            return mayHoldFields(generic.rawType(), seen)
                    || generic.typeArguments().stream().anyMatch(argument -> mayHoldFields(argument.type(), seen));
        }
        if (!(type instanceof IntrospectClass<?> plain) || plain.isPrimitive()) {
            return false;
        }
        if (plain.isArray()) {
            return mayHoldFields(plain.componentType(), seen);
        }
        return FIELD_KINDS.matcher(plain.name()).matches()
                || (!isEngine(plain)
                        && seen.add(plain.name())
                        && plain.declaredFields().stream()
                                .filter(INSTANCE)
                                .anyMatch(field -> mayHoldFields(field.genericType(), seen)));
    }

    private static boolean isEngine(IntrospectClass<?> type) {
        return Stream.of("java.", "org.teavm.", "com.artemis.", "dev.sidestep.ecs.", "dev.sidestep.netcode.")
                .anyMatch(type.name()::startsWith);
    }
}
