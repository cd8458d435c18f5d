package dev.sidestep.movement.internal;

import dev.sidestep.ecs.Fixed;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Fixed-point values as error messages and {@code toString} show them. */
public final class Units {
    private Units() {}

    public static String place(int x, int y) {
        return "(" + format(x) + ", " + format(y) + ")";
    }

    public static String format(int fixed) {
        return BigDecimal.valueOf(Fixed.toUnits(fixed))
                .setScale(3, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
