package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Rocket;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Fields that a component holds other than as plain constants. */
public class HeldFieldsTest {
    record Weapon(String label, Field ammo, List<LongField> targets) {}

    enum Limb {
        ARM;

        @SuppressWarnings("ImmutableEnumChecker")
        final Field armour = Field.flag("enum");
    }

    interface Named {
        Field TITLE = Field.flag("interface");
    }

    public abstract static class Base extends SimComponent {
        static final Field WEIGHT = Field.integer("inherited", 0, 9);
    }

    public static final class Inventory extends Base implements Named {
        static final Field[] SLOTS = IntStream.range(0, 2)
                .mapToObj(slot -> Field.integer("slot" + slot, 0, 9))
                .toArray(Field[]::new);
        static final LongField[][] GRID = {{LongField.of("grid")}, null};
        static final List<Object> MIXED = List.of(Field.flag("list"), "text", SLOTS);
        static final Map<Field, List<Field>> MAP = Map.of(Field.flag("key"), List.of(Field.flag("value")));
        static final Optional<Field> MAYBE = Optional.of(Field.flag("optional"));
        static final Weapon GUN = new Weapon("gun", Field.flag("record"), List.of(LongField.entity("target")));
        static final Limb[] LIMBS = Limb.values();
        static Field[] reassignable = {Field.flag("not final")};

        static final class Pouch {
            static final Field COINS = Field.flag("nested");
        }

        static final class Renderer {
            static final Object WINDOW = List.of().get(0);
        }
    }

    public static final class Grouping extends Base {
        static final Field WEIGHT = Base.WEIGHT.startingAt(3);
        static final Field OWN = Field.flag("own");
        static final Object[] ALL = {OWN, WEIGHT, Rocket.X, Rockets.SIZE, Rockets.BURST};
    }

    public static final class Crate extends Base {}

    public static final class Barrel extends Base {}

    public static final class Twins extends SimComponent {
        static final Field[] SLOTS = {Field.flag("slot"), Field.flag("slot")};
    }

    public static final class PerInstance extends SimComponent {
        final Field[] slots = {Field.flag("slot")};
    }

    @Test
    void aComponentTakesTheFieldsThatItHoldsInAnyWay() {
        Game game = Game.builder().components(Inventory.class).build();

        assertThat(fieldNames(game, Inventory.class))
                .containsExactly(
                        "enum",
                        "grid",
                        "inherited",
                        "interface",
                        "key",
                        "list",
                        "nested",
                        "not final",
                        "optional",
                        "record",
                        "slot0",
                        "slot1",
                        "target",
                        "value");
    }

    @Test
    void aFieldInAnArrayIsRolledBack() {
        Simulation simulation =
                Simulation.create(Game.builder().components(Inventory.class).build());
        long entity = simulation.spawn(Inventory.class);
        simulation.set(entity, Inventory.SLOTS[1], 7);
        SavedState saved = simulation.save();
        simulation.set(entity, Inventory.SLOTS[1], 2);

        simulation.restore(saved);

        assertThat(simulation.get(entity, Inventory.SLOTS[1])).isEqualTo(7);
        assertThat(simulation.get(entity, Inventory.SLOTS[0])).isZero();
    }

    @Test
    void referringToFieldsThatAreDeclaredAnywayAddsNothing() {
        Game game = Rockets.builder().components(Grouping.class).build();

        assertThat(fieldNames(game, Grouping.class)).containsExactly("inherited", "own");
        assertThat(fieldNames(game, Rocket.class)).containsExactly("fuse", "shooter", "x");
    }

    @Test
    void aFieldThatTwoComponentsHoldBelongsToNeitherAndItsUseSaysWhatToDo() {
        Simulation simulation = Simulation.create(
                Game.builder().components(Crate.class, Barrel.class).build());
        long crate = simulation.spawn(Crate.class);

        assertThatThrownBy(() -> simulation.get(crate, Base.WEIGHT))
                .hasMessageContaining("make the field a static constant of that class");
    }

    @Test
    void whatCannotBeTakenIsRefusedBeforeTheGameExists() {
        assertThatThrownBy(Game.builder().components(Twins.class)::build)
                .hasMessage("two fields of Twins are named slot");
        assertThatThrownBy(() -> Game.builder().components(PerInstance.class))
                .hasMessageStartingWith("PerInstance.slots would be neither sent nor rolled back");
    }

    private static List<String> fieldNames(Game game, Class<? extends SimComponent> component) {
        return game.schema.components().get(game.schema.component(component)).fields().stream()
                .map(FieldSpec::name)
                .toList();
    }
}
