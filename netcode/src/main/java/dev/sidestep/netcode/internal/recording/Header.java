package dev.sidestep.netcode.internal.recording;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Control.Declared;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What a recording says of itself: the cell's settings and setup, and everything that its game declared. */
@SuppressWarnings("ArrayRecordComponent") // The setup is never changed, and headers are never compared.
public record Header(
        String cellName,
        int tickRateHz,
        int ticksPerSnapshot,
        long firstTick,
        byte[] setup,
        List<Declaration> components,
        List<Declaration> events,
        List<Declared> messages) {

    int laneCount() {
        return components.stream().mapToInt(Declaration::laneCount).sum();
    }

    void write(ChunkEncoder out) {
        out.text(cellName);
        out.number(tickRateHz);
        out.number(ticksPerSnapshot);
        out.number(firstTick);
        out.bytes(setup);
        write(out, components);
        write(out, events);
        out.number(messages.size());
        for (Declared message : messages) {
            out.text(message.what());
            out.bits(message.fingerprint());
        }
    }

    private static void write(ChunkEncoder out, List<Declaration> declarations) {
        out.number(declarations.size());
        for (Declaration declaration : declarations) {
            out.text(declaration.name());
            out.text(declaration.audience().name());
            out.number(declaration.fields().size());
            declaration.fields().forEach(field -> write(out, field));
        }
    }

    private static void write(ChunkEncoder out, FieldSpec field) {
        out.text(field.name());
        out.text(field.kind().name());
        out.signed(field.min());
        out.signed(field.max());
        out.signed(field.initial());
        out.number(field.droppedBits());
        out.text(field.audience().name());
        out.number(field.blends() ? 1 : 0);
        out.text(field.source().name());
    }

    static Header read(ChunkDecoder in) {
        try {
            Header header = new Header(
                    in.text(),
                    in.count(Schema.MAX_TICK_RATE_HZ),
                    in.count(Schema.MAX_TICK_RATE_HZ),
                    in.number(2 * Cadence.MAX_TICK),
                    in.bytes(Format.MAX_CHUNK_BYTES),
                    readDeclarations(in, Schema.MAX_COMPONENTS, Schema.MAX_LANES),
                    readDeclarations(in, Schema.MAX_EVENT_TYPES, Schema.MAX_EVENT_LANES),
                    readList(in, Control.MAX_GAME_TYPES, () -> new Declared(in.text(), in.bits())));
            if (header.tickRateHz < Schema.MIN_TICK_RATE_HZ || header.ticksPerSnapshot == 0) {
                throw RecordingFailure.damaged("a rate is out of range");
            }
            if (header.laneCount() > Schema.MAX_LANES) {
                throw RecordingFailure.damaged("it declares too many fields");
            }
            return header;
        } catch (IllegalArgumentException e) {
            // The exception's own words would quote the file.
            throw RecordingFailure.damaged("a declaration is not valid");
        }
    }

    private static List<Declaration> readDeclarations(ChunkDecoder in, int maxCount, int maxFields) {
        return readList(in, maxCount, () -> {
            String name = in.text();
            Audience audience = Audience.valueOf(in.text());
            return new Declaration(name, readList(in, maxFields, () -> readField(in)), audience);
        });
    }

    private static FieldSpec readField(ChunkDecoder in) {
        return new FieldSpec(
                in.text(),
                FieldSpec.Kind.valueOf(in.text()),
                in.signed(),
                in.signed(),
                in.signed(),
                in.count(Integer.SIZE - 1),
                Audience.valueOf(in.text()),
                in.count(1) == 1,
                FieldSpec.Source.valueOf(in.text()));
    }

    private static <T> List<T> readList(ChunkDecoder in, int maxCount, Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (int left = in.count(maxCount); left > 0; left--) {
            list.add(element.get());
        }
        return List.copyOf(list);
    }
}
