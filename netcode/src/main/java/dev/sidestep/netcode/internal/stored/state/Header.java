package dev.sidestep.netcode.internal.stored.state;

import dev.sidestep.ecs.internal.schema.Audience;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.codec.Cadence;
import dev.sidestep.netcode.internal.message.Control;
import dev.sidestep.netcode.internal.message.Control.Declared;
import dev.sidestep.netcode.internal.stored.file.ChunkDecoder;
import dev.sidestep.netcode.internal.stored.file.ChunkEncoder;
import dev.sidestep.netcode.internal.stored.file.Format;
import dev.sidestep.netcode.internal.stored.file.RecordingFailure;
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

    /** No class file can hold more. */
    private static final int MAX_CONSTANTS = 1 << 16;

    public int laneCount() {
        return components.stream().mapToInt(Declaration::laneCount).sum();
    }

    public void write(ChunkEncoder out) {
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
            List<String> constants = List.of();
            for (FieldSpec field : declaration.fields()) {
                write(out, field, constants);
                constants = field.constants();
            }
        }
    }

    private static void write(ChunkEncoder out, FieldSpec field, List<String> previousConstants) {
        out.text(field.name());
        out.text(field.kind().name());
        out.signed(field.min());
        out.signed(field.max());
        out.signed(field.initial());
        out.number(field.droppedBits());
        out.text(field.audience().name());
        out.number(field.blends() ? 1 : 0);
        out.text(field.source().name());
        if (field.kind() == FieldSpec.Kind.ENUM) {
            // An array would repeat them for each element.
            List<String> constants = field.constants().equals(previousConstants) ? List.of() : field.constants();
            out.number(constants.size());
            constants.forEach(out::text);
        }
    }

    public static Header read(ChunkDecoder in) {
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
            List<FieldSpec> fields = new ArrayList<>();
            for (int left = in.count(maxFields); left > 0; left--) {
                fields.add(readField(
                        in,
                        fields.isEmpty()
                                ? List.of()
                                : fields.get(fields.size() - 1).constants()));
            }
            return new Declaration(name, fields, audience);
        });
    }

    private static FieldSpec readField(ChunkDecoder in, List<String> previousConstants) {
        String name = in.text();
        FieldSpec.Kind kind = FieldSpec.Kind.valueOf(in.text());
        return new FieldSpec(
                name,
                kind,
                in.signed(),
                in.signed(),
                in.signed(),
                in.count(Integer.SIZE - 1),
                Audience.valueOf(in.text()),
                in.count(1) == 1,
                FieldSpec.Source.valueOf(in.text()),
                kind == FieldSpec.Kind.ENUM ? readConstants(in, previousConstants) : List.of());
    }

    private static List<String> readConstants(ChunkDecoder in, List<String> previous) {
        List<String> constants = readList(in, MAX_CONSTANTS, in::text);
        return constants.isEmpty() ? previous : constants;
    }

    private static <T> List<T> readList(ChunkDecoder in, int maxCount, Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (int left = in.count(maxCount); left > 0; left--) {
            list.add(element.get());
        }
        return List.copyOf(list);
    }
}
