package dev.sidestep.web.client.internal.compiler;

import dev.sidestep.web.client.internal.patch.CharacterPatch;
import dev.sidestep.web.client.internal.patch.DurationPatch;
import dev.sidestep.web.client.internal.patch.MathPatch;
import dev.sidestep.web.client.internal.patch.RandomPatch;
import dev.sidestep.web.client.internal.patch.ReflectionPatch;
import dev.sidestep.web.client.internal.patch.UuidPatch;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.teavm.model.AccessLevel;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReader;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/** Gives classes of TeaVM's library our methods, in place of its own or where it has none. Method references then get them too. */
final class MethodPatcher implements ClassHolderTransformer {
    /** The public static methods of each source that take the class first become its instance methods. */
    private static final Map<String, List<Class<?>>> INSTANCE_PATCHES = Map.of(
            "java.lang.Class",
            List.of(ReflectionPatch.class, RecordComponent.class),
            "java.lang.reflect.AccessibleObject",
            List.of(ReflectionPatch.class),
            "java.time.Duration",
            List.of(DurationPatch.class),
            "java.util.Random",
            List.of(RandomPatch.class),
            "java.util.UUID",
            List.of(UuidPatch.class),
            "java.util.random.RandomGenerator",
            List.of(RandomPatch.class));

    /** Those that take no object first become its static methods. */
    private static final Map<String, Class<?>> STATIC_PATCHES = Map.of(
            "java.lang.Character", CharacterPatch.class,
            "java.lang.ClassLoader", ReflectionPatch.class,
            "java.lang.Math", MathPatch.class,
            "java.lang.StrictMath", MathPatch.class);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        for (Class<?> source : INSTANCE_PATCHES.getOrDefault(type.getName(), List.of())) {
            methodsOf(source, context)
                    .filter(method ->
                            takesAnObject(method) && method.parameterType(0).isObject(type.getName()))
                    .forEach(method -> forward(type, method, false, context));
        }
        Class<?> source = STATIC_PATCHES.get(type.getName());
        if (source != null) {
            methodsOf(source, context)
                    .filter(method -> !takesAnObject(method))
                    .forEach(method -> forward(type, method, true, context));
        }
        if (type.getName().equals(UUID.class.getName())) {
            completeUuid(type, context);
        }
    }

    /** A message may hold one, even as the key of a map. */
    private static void completeUuid(ClassHolder uuid, ClassHolderTransformerContext context) {
        uuid.getInterfaces().add(Comparable.class.getName());
        MethodHolder constructor = new MethodHolder("<init>", ValueType.LONG, ValueType.LONG, ValueType.VOID);
        constructor.setLevel(AccessLevel.PUBLIC);
        uuid.addMethod(constructor);
        ProgramEmitter body = ProgramEmitter.create(constructor, context.getHierarchy());
        ValueEmitter text =
                body.invoke(UuidPatch.class, "textOf", String.class, body.var(1, long.class), body.var(2, long.class));
        body.var(0, UUID.class).invokeSpecial(UUID.class, "<init>", text);
        body.exit();
    }

    private static Stream<? extends MethodReader> methodsOf(Class<?> source, ClassHolderTransformerContext context) {
        return context.getHierarchy().getClassSource().get(source.getName()).getMethods().stream()
                .filter(method ->
                        method.getLevel() == AccessLevel.PUBLIC && method.hasModifier(ElementModifier.STATIC));
    }

    private static boolean takesAnObject(MethodReader method) {
        return method.parameterCount() > 0 && method.parameterType(0) instanceof ValueType.Object;
    }

    private static void forward(
            ClassHolder type, MethodReader to, boolean isStatic, ClassHolderTransformerContext context) {
        ValueType[] signature = to.getSignature();
        MethodHolder method = new MethodHolder(
                new MethodDescriptor(to.getName(), Arrays.copyOfRange(signature, isStatic ? 0 : 1, signature.length)));
        method.setLevel(AccessLevel.PUBLIC);
        if (isStatic) {
            method.getModifiers().add(ElementModifier.STATIC);
        }
        MethodHolder old = type.getMethod(method.getDescriptor());
        if (old != null) {
            type.removeMethod(old);
        }
        type.addMethod(method);

        // Variable 0 is the receiver, even where there is none.
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        ValueEmitter[] arguments = new ValueEmitter[to.parameterCount()];
        Arrays.setAll(arguments, i -> body.var(isStatic ? i + 1 : i, to.parameterType(i)));
        body.invoke(to.getReference(), arguments).returnValue();
    }
}
