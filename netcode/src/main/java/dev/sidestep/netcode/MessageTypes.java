package dev.sidestep.netcode;

import dev.sidestep.ecs.internal.Hash;
import dev.sidestep.netcode.internal.link.Control;
import dev.sidestep.netcode.internal.link.Control.Declared;
import dev.sidestep.netcode.internal.link.Link;
import dev.sidestep.netcode.internal.link.Message;
import dev.sidestep.netcode.internal.link.RecordCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages that a game sends beside its snapshots, in either direction. Each is a Java record, known by its simple
 * name, whose components are {@code boolean}, {@code int}, {@code long}, {@code float}, {@code double}, {@code String},
 * {@code byte[]}, enums, such records, or {@code List}s of up to 4,096 of those. None may be null. A message that the
 * record's constructor refuses is dropped and counted, so that is the place to validate.
 *
 * <p>A message is at most 1 MiB from the server and 64 KiB from a client; a large one is split. There are at most 248
 * types. Immutable: each method returns a new set.
 */
public final class MessageTypes {
    /** No messages. */
    public static final MessageTypes NONE = new MessageTypes(List.of());

    private record Type(RecordCodec<?> codec, boolean reliable) {
        String name() {
            return codec.type().getSimpleName();
        }
    }

    /** A message that is encoded once, for any number of receivers. */
    static final class Encoded {
        final int type;
        private final boolean reliable;
        final byte[] body;

        private Encoded(int type, boolean reliable, byte[] body) {
            this.type = type;
            this.reliable = reliable;
            this.body = body;
        }

        void queueOn(Link link, int visit) {
            link.queue(new Message(type, visit, body), reliable);
        }
    }

    private final List<Type> types;

    private MessageTypes(List<Type> types) {
        this.types = types;
    }

    /** Adds a type that arrives once, and in order with all other reliable messages. */
    public MessageTypes reliable(Class<? extends Record> type) {
        return with(new Type(new RecordCodec<>(type), true));
    }

    /** Adds a type that may be lost or overtaken, but never waits for a lost one. Above 1 KiB it is sent reliably. */
    public MessageTypes unreliable(Class<? extends Record> type) {
        return with(new Type(new RecordCodec<>(type), false));
    }

    private MessageTypes with(Type added) {
        if (types.stream().anyMatch(type -> type.name().equals(added.name()))) {
            throw new IllegalArgumentException("two message types are named " + added.name());
        }
        if (types.size() == Control.MAX_GAME_TYPES) {
            throw new IllegalArgumentException("a game has at most " + Control.MAX_GAME_TYPES + " message types");
        }
        List<Type> all = new ArrayList<>(types);
        all.add(added);
        all.sort(Comparator.comparing(Type::name));
        return new MessageTypes(List.copyOf(all));
    }

    Encoded encode(Record message, int maxBytes) {
        for (int i = 0; i < types.size(); i++) {
            Type type = types.get(i);
            if (type.codec().type() == message.getClass()) {
                byte[] body = type.codec().encode(message);
                if (body.length > maxBytes) {
                    throw new IllegalArgumentException(
                            "this " + type.name() + " takes " + body.length + " bytes, above the limit of " + maxBytes);
                }
                return new Encoded(Control.FIRST_GAME_TYPE + i, type.reliable(), body);
            }
        }
        throw new IllegalArgumentException(
                message.getClass().getSimpleName() + " is not a declared message: add it to the MessageTypes");
    }

    @Nullable
    Record decode(Message message) {
        int index = message.type - Control.FIRST_GAME_TYPE;
        return index >= 0 && index < types.size() ? types.get(index).codec().decode(message.body) : null;
    }

    List<Declared> declarations() {
        return types.stream()
                .map(type -> new Declared(
                        "message " + type.name(), Hash.ofText(type.codec().layout())))
                .toList();
    }
}
