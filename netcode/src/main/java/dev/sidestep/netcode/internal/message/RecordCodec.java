package dev.sidestep.netcode.internal.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidestep.netcode.internal.wire.BitReader;
import dev.sidestep.netcode.internal.wire.BitWriter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Derives the wire form of a Java record from its components. Only the declared types are ever instantiated. */
public final class RecordCodec<T extends Record> {
    public static final int MAX_LIST_SIZE = 4096;

    private static final int MAX_DEPTH = 6;

    /** How one type is written and read. A reader that meets nonsense fails its input, and may return null. */
    private record Form(
            String layout, BiConsumer<BitWriter, Object> write, Function<BitReader, @Nullable Object> read) {}

    private final Class<T> type;
    private final Form form;

    public RecordCodec(Class<T> type) {
        this.type = type;
        form = formOf(type, type.getSimpleName(), 0);
    }

    public Class<T> type() {
        return type;
    }

    /** Equal on two peers exactly when they declare the same record. */
    public String layout() {
        return form.layout();
    }

    public byte[] encode(Record message) {
        BitWriter out = new BitWriter();
        form.write().accept(out, message);
        return out.toByteArray();
    }

    /** The record, or null if the bytes are malformed or its constructor refuses the values. */
    public @Nullable T decode(byte[] body) {
        BitReader in = new BitReader().wrap(body);
        Object message = form.read().apply(in);
        return in.isAtEnd() ? type.cast(message) : null;
    }

    private static Form formOf(Type type, String place, int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException(place + " is nested more than " + MAX_DEPTH + " deep");
        }
        if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
            return listForm(formOf(list.getActualTypeArguments()[0], place, depth + 1), place);
        }
        if (type instanceof ParameterizedType map && map.getRawType() == Map.class) {
            return mapForm(map.getActualTypeArguments()[0], map.getActualTypeArguments()[1], place, depth + 1);
        }
        if (type instanceof Class<?> array
                && array.isArray()
                && array.componentType().isPrimitive()
                && array != byte[].class) {
            return arrayForm(array.componentType(), formOf(array.componentType(), place, depth));
        }
        if (type instanceof Class<?> plain && plain.isRecord()) {
            return recordForm(plain, place, depth);
        }
        if (type instanceof Class<?> plain && plain.isEnum()) {
            return enumForm(plain.getEnumConstants());
        }
        return switch (type.getTypeName()) {
            case "boolean", "java.lang.Boolean" ->
                new Form("boolean", (out, value) -> out.writeFlag((Boolean) value), BitReader::readFlag);
            case "byte", "java.lang.Byte" ->
                new Form("byte", (out, value) -> out.write((Byte) value, Byte.SIZE), in -> (byte) in.read(Byte.SIZE));
            case "short", "java.lang.Short" ->
                new Form("short", (out, value) -> out.write((Short) value, Short.SIZE), in ->
                        (short) in.read(Short.SIZE));
            case "char", "java.lang.Character" ->
                new Form("char", (out, value) -> out.write((Character) value, Character.SIZE), in ->
                        (char) in.read(Character.SIZE));
            case "int", "java.lang.Integer" ->
                new Form("int", (out, value) -> out.writeSigned((Integer) value), BitReader::readSigned);
            case "long", "java.lang.Long" ->
                new Form("long", (out, value) -> out.write((Long) value, Long.SIZE), in -> in.read(Long.SIZE));
            case "float", "java.lang.Float" ->
                new Form(
                        "float",
                        (out, value) -> out.write(Float.floatToIntBits((Float) value), Float.SIZE),
                        in -> Float.intBitsToFloat(in.readInt(Float.SIZE)));
            case "double", "java.lang.Double" ->
                new Form(
                        "double",
                        (out, value) -> out.write(Double.doubleToLongBits((Double) value), Double.SIZE),
                        in -> Double.longBitsToDouble(in.read(Double.SIZE)));
            case "byte[]" -> new Form("bytes", (out, value) -> out.writeBytes((byte[]) value), BitReader::readBytes);
            case "java.lang.String" ->
                new Form(
                        "text",
                        (out, value) -> out.writeBytes(((String) value).getBytes(UTF_8)),
                        in -> new String(in.readBytes(), UTF_8));
            case "java.util.UUID" ->
                new Form(
                        "uuid",
                        (out, value) -> write(out, (UUID) value),
                        in -> new UUID(in.read(Long.SIZE), in.read(Long.SIZE)));
            default ->
                throw new IllegalArgumentException(place + " is a " + type.getTypeName() + ", but a message holds only"
                        + " primitives and their arrays, String, UUID, enums, records, and Lists and Maps of those");
        };
    }

    private static void write(BitWriter out, UUID id) {
        out.write(id.getMostSignificantBits(), Long.SIZE);
        out.write(id.getLeastSignificantBits(), Long.SIZE);
    }

    private static Form arrayForm(Class<?> elementType, Form element) {
        return new Form(
                "array<" + element.layout() + ">",
                (out, array) -> {
                    out.writeCount(Array.getLength(array));
                    for (int i = 0; i < Array.getLength(array); i++) {
                        element.write().accept(out, Array.get(array, i));
                    }
                },
                in -> {
                    // An element takes a bit at least, so a forged length allocates in proportion to the message.
                    Object array = Array.newInstance(elementType, in.readCount(in.remainingBits()));
                    for (int i = 0; i < Array.getLength(array) && !in.failed(); i++) {
                        Array.set(array, i, element.read().apply(in));
                    }
                    return array;
                });
    }

    /** A map is a list of its entries. Its keys must be comparable, or a sender could slow it with colliding hash codes. */
    private static Form mapForm(Type keyType, Type valueType, String place, int depth) {
        Form key = formOf(keyType, place, depth);
        if (!(keyType instanceof Class<?> plain && Comparable.class.isAssignableFrom(plain) && !plain.isRecord())) {
            throw new IllegalArgumentException(place + " has keys of " + keyType.getTypeName()
                    + ", but a key is a boxed primitive, a String, a UUID or an enum");
        }
        Form pair = entryForm(key, formOf(valueType, place, depth), place);
        Form entries = listForm(pair, place);
        return new Form(
                "map<" + pair.layout() + ">",
                // The copy is for a map that reuses one entry object as it is walked, as Agrona's do.
                (out, value) ->
                        entries.write().accept(out, List.copyOf(new LinkedHashMap<>((Map<?, ?>) value).entrySet())),
                in -> {
                    Map<Object, Object> map = new LinkedHashMap<>();
                    for (Object each :
                            (List<?>) Objects.requireNonNull(entries.read().apply(in))) {
                        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) each;
                        if (map.put(entry.getKey(), entry.getValue()) != null) {
                            in.fail();
                        }
                    }
                    return Collections.unmodifiableMap(map);
                });
    }

    private static Form entryForm(Form key, Form value, String place) {
        return new Form(
                key.layout() + ", " + value.layout(),
                (out, each) -> {
                    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) each;
                    key.write().accept(out, nonNull(entry.getKey(), "a key of " + place));
                    value.write().accept(out, nonNull(entry.getValue(), "a value of " + place));
                },
                in -> {
                    Object readKey = key.read().apply(in);
                    Object readValue = value.read().apply(in);
                    return readKey == null || readValue == null ? null : Map.entry(readKey, readValue);
                });
    }

    private static Form enumForm(Object[] constants) {
        List<String> names =
                Arrays.stream(constants).map(each -> ((Enum<?>) each).name()).toList();
        return new Form(
                "enum" + names,
                (out, value) -> out.writeCount(names.indexOf(((Enum<?>) value).name())),
                in -> constants[in.readCount(constants.length - 1)]);
    }

    private static Form listForm(Form element, String place) {
        return new Form(
                "list<" + element.layout() + ">",
                (out, value) -> {
                    List<?> list = (List<?>) value;
                    if (list.size() > MAX_LIST_SIZE) {
                        throw new IllegalArgumentException(place + " has more than " + MAX_LIST_SIZE + " elements");
                    }
                    // A bit before each element keeps what a reader allocates in proportion to what it reads.
                    for (Object each : list) {
                        out.writeFlag(true);
                        element.write().accept(out, nonNull(each, "an element of " + place));
                    }
                    out.writeFlag(false);
                },
                in -> {
                    List<Object> list = new ArrayList<>();
                    while (!in.failed() && in.readFlag()) {
                        Object each = element.read().apply(in);
                        if (each == null || list.size() == MAX_LIST_SIZE) {
                            in.fail();
                        } else {
                            list.add(each);
                        }
                    }
                    return List.copyOf(list);
                });
    }

    private static Form recordForm(Class<?> type, String place, int depth) {
        RecordComponent[] components = type.getRecordComponents();
        List<Form> forms = Arrays.stream(components)
                .map(component -> formOf(component.getGenericType(), place + "." + component.getName(), depth + 1))
                .toList();
        List<Method> accessors =
                Arrays.stream(components).map(RecordComponent::getAccessor).toList();
        List<String> layout = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            open(accessors.get(i), type);
            layout.add(forms.get(i).layout() + " " + components[i].getName());
        }
        Constructor<?> constructor = canonicalConstructor(type, components);
        return new Form(
                "record" + layout,
                (out, value) -> {
                    for (int i = 0; i < forms.size(); i++) {
                        forms.get(i).write().accept(out, componentOf(value, accessors.get(i), place));
                    }
                },
                in -> construct(constructor, forms, in));
    }

    private static Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] components) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            open(constructor, type);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type.getSimpleName() + " has no canonical constructor", e);
        }
    }

    private static void open(AccessibleObject member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "cannot read " + type.getSimpleName() + ": declare the game's module as an open module");
        }
    }

    private static Object componentOf(Object message, Method accessor, String place) {
        try {
            return nonNull(accessor.invoke(message), place + "." + accessor.getName());
        } catch (IllegalAccessException | InvocationTargetException e) {
            throw new IllegalArgumentException("cannot read " + place + "." + accessor.getName(), e);
        }
    }

    private static @Nullable Object construct(Constructor<?> constructor, List<Form> forms, BitReader in) {
        @Nullable Object[] values = new Object[forms.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = forms.get(i).read().apply(in);
        }
        try {
            return in.failed() ? null : constructor.newInstance(values);
        } catch (ReflectiveOperationException | RuntimeException refused) {
            // In a browser, what the constructor throws comes unwrapped.
            in.fail();
            return null;
        }
    }

    private static Object nonNull(@Nullable Object value, String place) {
        if (value == null) {
            throw new IllegalArgumentException(place + " is null, which a message cannot carry");
        }
        return value;
    }
}
