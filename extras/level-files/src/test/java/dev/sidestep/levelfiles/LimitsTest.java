package dev.sidestep.levelfiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.levelfiles.internal.scene.Limits;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    @ParameterizedTest
    @CsvSource({
        "MAX_TRIANGLES, MAX_TRIANGLES",
        "MAX_UNITS, MAX_MESH_UNITS",
        "MAX_SPAWN_POINTS, MAX_SPAWN_POINTS",
        "MAX_VOLUMES, MAX_VOLUMES",
        "MAX_MOVING_PARTS, MAX_MOVING_PARTS",
        "MAX_LEGS, MAX_LEGS",
        "MAX_PATH_SECONDS, MAX_PATH_SECONDS"
    })
    void aFileHasTheLimitsOfALevel(String ofFile, String ofLevel) throws ReflectiveOperationException {
        assertThat(Limits.class.getField(ofFile).getInt(null))
                .isEqualTo(dev.sidestep.movement.internal.Limits.class
                        .getField(ofLevel)
                        .getInt(null));
    }
}
