package dev.sidestep.netcode.internal.message;

import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.schema.Declaration;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.message.Control.Declared;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what a game declares, and says in words where a client differs from its server. */
public final class Declarations {
    private static final String DIFFERS = " is declared differently";

    private Declarations() {}

    /** The first way in which a client's game and messages differ from a cell's, in words, or null if they agree. */
    public static @Nullable String firstDifference(Control.Enter cell, MessageCodec messages, @Nullable Game game) {
        List<Declared> declared = new ArrayList<>(messages.declarations());
        if (game != null) {
            if (game.tickRateHz() != cell.tickRateHz()) {
                return "the tick rate is " + cell.tickRateHz() + " Hz on the server and " + game.tickRateHz() + " here";
            }
            declared.addAll(of(Internals.of(game)));
        }
        String difference = firstDifference(cell.declarations(), declared);
        if (difference == null || game == null) {
            return difference;
        }
        return difference
                + rangesOf(Internals.of(game), difference)
                        .map(ranges -> "; the client has " + ranges)
                        .orElse("");
    }

    public static List<Declared> of(Schema schema) {
        List<Declared> declared = new ArrayList<>();
        for (Declaration component : schema.components()) {
            declared.add(new Declared("component " + component.name(), component.fingerprint()));
        }
        for (Declaration event : schema.events()) {
            declared.add(new Declared("event " + event.name(), event.fingerprint()));
        }
        if (schema.matchMask() != 0) {
            declared.add(new Declared("match-wide state", schema.matchMask()));
        }
        schema.fingerprints().forEach((name, hash) -> declared.add(new Declared("setting " + name, hash)));
        return declared;
    }

    /** The ranges of a component or event that is named as in {@link #of} at the start of a text. */
    public static Optional<String> rangesOf(Schema schema, String text) {
        return Stream.concat(
                        schema.components().stream()
                                .filter(each -> text.startsWith("component " + each.name() + DIFFERS)),
                        schema.events().stream().filter(each -> text.startsWith("event " + each.name() + DIFFERS)))
                .findFirst()
                .map(Declarations::rangesOf);
    }

    /** The last element of an array stands for all, since its name tells the length. */
    private static String rangesOf(Declaration declaration) {
        Map<String, FieldSpec> byName = new LinkedHashMap<>();
        declaration.fields().forEach(field -> byName.put(Names.withoutIndex(field.name()), field));
        return byName.values().stream().map(Declarations::rangeOf).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String rangeOf(FieldSpec field) {
        String name = field.isElement()
                ? Names.ofElement(Names.withoutIndex(field.name()), Names.indexIn(field.name()) + 1)
                : field.name();
        boolean hasRange =
                field.laneCount() == 1 && (field.min() != Integer.MIN_VALUE || field.max() != Integer.MAX_VALUE);
        return switch (field.kind()) {
            case TEXT -> name + " text";
            case ENUM -> name + " " + String.join("|", field.constants());
            default ->
                name + (hasRange ? " " + field.describe(field.min()) + " to " + field.describe(field.max()) : "");
        };
    }

    private static @Nullable String firstDifference(List<Declared> server, List<Declared> client) {
        for (Declared mine : client) {
            if (!server.contains(mine)) {
                boolean isKnown =
                        server.stream().anyMatch(theirs -> theirs.what().equals(mine.what()));
                return mine.what() + (isKnown ? DIFFERS : " is registered on the client only");
            }
        }
        return server.stream()
                .filter(theirs -> !client.contains(theirs))
                .map(theirs -> theirs.what() + " is registered on the server only")
                .findFirst()
                .orElse(null);
    }
}
