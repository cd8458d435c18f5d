package dev.sidestep.web.client.probe;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.annotations.All;
import com.artemis.systems.IteratingSystem;
import dev.sidestep.ecs.Controls;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.FloatField;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.LongField;
import dev.sidestep.ecs.RotationField;
import dev.sidestep.ecs.SimComponent;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.ValueField;
import dev.sidestep.netcode.internal.message.RecordCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** All that is found by reflection: components in every style, messages of every kind, and Artemis's injection. */
public final class Declarations {
    enum Suit {
        CLUBS,
        HEARTS {}
    }

    enum OnlyInAList {
        ONE,
        TWO
    }

    record Card(Suit suit, int rank) {
        Card {
            if (rank == 99) {
                throw new IllegalArgumentException("no such rank");
            }
        }

        Card(int rank) {
            this(Suit.CLUBS, rank);
        }
    }

    record Empty() {}

    @SuppressWarnings("ArrayRecordComponent")
    record Everything(
            boolean z,
            byte b,
            short s,
            char c,
            int i,
            long l,
            float f,
            double d,
            String text,
            UUID id,
            byte[] bytes,
            int[] ints,
            boolean[] flags,
            float[] floats,
            long[] longs,
            List<Card> cards,
            Map<String, List<OnlyInAList>> map,
            Map<UUID, Integer> boxed,
            Empty empty) {}

    record Slot(Field count, FloatField wear) {}

    static final class Pocket {
        final List<LongField> items = List.of(LongField.entity("left"), LongField.entity("right"));
    }

    public static final class Pack extends SimComponent {
        static final Field OPEN = Field.button("öffnen ②");
        static final ValueField<Suit> SUIT = ValueField.ofEnum("suit", Suit.class);
        static final RotationField TILT = RotationField.of("tilt");
        static final Field[] AMMO = {Field.integer("shells", 0, 9), Field.integer("cells", 0, 9)};
        static final Map<String, Slot> SLOTS =
                Map.of("top", new Slot(Field.integer("count", 0, 9), FloatField.of("wear", 0, 1)));
        static final Pocket POCKET = new Pocket();

        static final class Inner {
            static final Field NESTED = Field.integer("nested", 0, 9);
        }
    }

    public static final class Sprite extends Component {
        int frames;
    }

    @All(Sprite.class)
    static final class Animator extends IteratingSystem {
        ComponentMapper<Sprite> sprites;

        @All(Pack.class)
        EntitySubscription packs;

        final StringBuilder log = new StringBuilder();

        @Override
        protected void process(int entity) {
            log.append(++sprites.get(entity).frames).append(packs.getEntities().size());
        }
    }

    private Declarations() {}

    static List<String> results() {
        List<String> lines = new ArrayList<>();
        addComponents(lines);
        addMessages(lines);
        return lines;
    }

    private static void addComponents(List<String> lines) {
        Animator animator = new Animator();
        Game game = Game.builder().components(Pack.class).build();
        Simulation simulation = Simulation.create(game, world -> world.with(animator));
        long entity = simulation.spawn(Pack.class);
        simulation.spawn();
        simulation.attach(entity, Sprite.class);
        simulation.set(entity, Pack.SUIT, Suit.HEARTS);
        simulation.set(entity, Pack.TILT, 0.5f, 0.5f, -0.5f, 0.5f);
        simulation.set(entity, Pack.AMMO[1], 1);
        simulation.set(entity, Pack.SLOTS.get("top").wear(), 0.3f);
        simulation.set(entity, Pack.POCKET.items.get(1), entity);
        simulation.set(entity, Pack.Inner.NESTED, 4);

        Controls controls = new Controls(game);
        controls.set(Pack.OPEN, true);
        controls.set(Pack.OPEN, false);
        for (int tick = 0; tick < 2; tick++) {
            controls.applyTo(simulation, entity);
            simulation.step();
            simulation.world().process();
            lines.add(simulation.is(entity, Pack.OPEN) + " " + simulation.hash() + " " + animator.log);
        }
    }

    private static void addMessages(List<String> lines) {
        RecordCodec<Everything> codec = new RecordCodec<>(Everything.class);
        byte[] bytes = codec.encode(new Everything(
                true,
                (byte) -2,
                (short) -3,
                'é',
                -5,
                Long.MIN_VALUE,
                0.1f,
                -0.2,
                "こんにちは 🙂",
                new UUID(-1, 2),
                new byte[] {-1},
                new int[] {1, -2},
                new boolean[] {true},
                new float[] {1.5f},
                new long[] {-9},
                List.of(new Card(Suit.HEARTS, 7), new Card(2)),
                Map.of("key", List.of(OnlyInAList.TWO)),
                Map.of(new UUID(1L << 63, -77), 8),
                new Empty()));
        lines.add(codec.layout());
        lines.add(Arrays.toString(bytes));
        lines.add(Arrays.toString(codec.encode(codec.decode(bytes))));

        record Unchecked(Suit suit, int rank) {}
        byte[] refused = new RecordCodec<>(Unchecked.class).encode(new Unchecked(Suit.CLUBS, 99));
        lines.add(String.valueOf(new RecordCodec<>(Card.class).decode(refused)));

        // A peer may send text that is not UTF-8.
        record Raw(@SuppressWarnings("ArrayRecordComponent") byte[] text) {}
        record Text(String text) {}
        byte[] malformed = new RecordCodec<>(Raw.class).encode(new Raw(new byte[] {'a', (byte) 0xFF, 'b'}));
        lines.add(new RecordCodec<>(Text.class).decode(malformed).text().replace('\uFFFD', '?'));
    }
}
