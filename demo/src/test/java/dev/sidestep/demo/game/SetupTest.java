package dev.sidestep.demo.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.movement.MovementRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SetupTest {
    private final MovementRules rules = Match.rules("arena", true);

    @ParameterizedTest
    @EnumSource
    void isReadAsItWasWritten(Equipment equipment) {
        for (Mode mode : Mode.values()) {
            Setup read = Setup.fromBytes(new Setup(rules, equipment, mode).toBytes());

            assertThat(read.equipment()).isEqualTo(equipment);
            assertThat(read.mode()).isEqualTo(mode);
            assertThat(read.rules().toBytes()).isEqualTo(rules.toBytes());
        }
    }

    @Test
    void rulesAloneHaveWeaponsIfBodiesCollideAndNeverPickups() {
        assertThat(Setup.fromBytes(rules.toBytes()).equipment()).isEqualTo(Equipment.WEAPONS);
        assertThat(Setup.fromBytes(Match.rules("arena", false).toBytes()).equipment())
                .isEqualTo(Equipment.NONE);
    }

    /** Recordings hold these bytes. */
    @Test
    void eachKindOfGameKeepsItsNumber() {
        assertThat(new Setup(rules, Equipment.NONE, Mode.INSTAGIB).toBytes()).startsWith(0, 0);
        assertThat(new Setup(rules, Equipment.WEAPONS, Mode.CTF).toBytes()).startsWith(0, 17);
        assertThat(Equipment.values()).startsWith(Equipment.NONE, Equipment.WEAPONS, Equipment.WEAPONS_AND_PICKUPS);
    }

    @Test
    void unknownEquipmentIsRefused() {
        byte[] bytes = new Setup(rules, Equipment.NONE, Mode.INSTAGIB).toBytes();
        bytes[1] = (byte) 200;

        assertThatThrownBy(() -> Setup.fromBytes(bytes))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("kind 200");
    }
}
