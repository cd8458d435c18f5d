package dev.sidestep.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.Rockets.Launcher;
import dev.sidestep.ecs.Rockets.Rocket;
import dev.sidestep.ecs.internal.Internals;
import org.junit.jupiter.api.Test;

public class GameTest {
    public static final class Forgetful extends SimComponent {
        int fuel;
    }

    public static final class Borrower extends SimComponent {
        static final Field X = Rocket.X;
    }

    static final class Hidden extends SimComponent {}

    @Test
    void theLayoutDoesNotDependOnTheOrderOfRegistration() {
        Game one = Game.builder().components(Launcher.class, Rocket.class).build();
        Game other = Game.builder().components(Rocket.class, Launcher.class).build();

        assertThat(Internals.of(one).components()).isEqualTo(Internals.of(other).components());
    }

    @Test
    void badDeclarationsAreRefusedByName() {
        assertThatThrownBy(() -> Game.builder().components(Forgetful.class))
                .hasMessageContaining("Forgetful.fuel would be neither sent nor rolled back");
        assertThatThrownBy(() -> Game.builder().components(Hidden.class))
                .hasMessageContaining("Hidden must be a public class");
        assertThatThrownBy(() ->
                        Game.builder().components(Rocket.class, Borrower.class).build())
                .hasMessageContaining("Borrower.x is also declared in Rocket");
        assertThatThrownBy(() -> Game.builder()
                        .events(EventType.of("bang"), EventType.of("bang"))
                        .build())
                .hasMessage("two events are named bang");
        assertThatThrownBy(() -> Game.builder().tickRateHz(129)).hasMessageContaining("20 to 128 Hz, not 129");
        assertThatThrownBy(() -> Field.fixed("x").precision(0.1)).hasMessageContaining("power of two");
        assertThatThrownBy(() -> Field.flag("on").startingAt(2)).hasMessageContaining("outside its range");
    }

    @Test
    void quantisingRoundsToNearestAndOnlyAnglesWrap() {
        Field position = Field.fixed("x").precision(0.125);
        Field angle = Field.angle("yaw").precision(1.0 / 1024);

        assertThat(Internals.of(position).quantise(Fixed.of(-1.07))).isEqualTo(Fixed.of(-1.125));
        assertThat(Internals.of(position).quantise(Integer.MAX_VALUE)).isEqualTo(Fixed.of(32767.875));
        assertThat(Internals.of(angle).quantise(Integer.MAX_VALUE)).isEqualTo(Angle.HALF);
    }

    @Test
    void aSystemThatIsAddedTwiceIsRefusedWhenTheGameIsBuilt() {
        assertThatThrownBy(Rockets.builder().system(Phase.REACTION, Rockets.FlightSystem::new)::build)
                .hasMessageStartingWith("FlightSystem is added twice");
    }

    @Test
    void aFieldTellsItsNameAndItsRawRange() {
        assertThat(Field.fixed("speed", -2, 8))
                .returns("speed", Field::name)
                .returns(Fixed.of(-2), Field::min)
                .returns(Fixed.of(8), Field::max);
        assertThat(Rocket.SHOOTER.name()).isEqualTo("shooter");
    }
}
