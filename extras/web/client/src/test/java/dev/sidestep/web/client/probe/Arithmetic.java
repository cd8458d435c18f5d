package dev.sidestep.web.client.probe;

import dev.sidestep.ecs.Angle;
import dev.sidestep.ecs.Trig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.random.RandomGenerator;

/** Every operator and every exact function of {@link Math}, on awkward and on random numbers. Each gives one line. */
final class Arithmetic {
    private static final double[] AWKWARD = {
        0,
        0.49999999999999994,
        0.5,
        1,
        1.5,
        2.5,
        3,
        7,
        31,
        64,
        360,
        1074,
        2100,
        0.1,
        0.49999997f,
        8388609,
        0x1p31,
        0x1p31 - 0.5,
        0x1p52 - 0.5,
        0x1p52 + 1,
        0x1p63,
        1e-310,
        1e300,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };

    private final double[] doubles = new double[2 * AWKWARD.length + 90];
    private final long[] longs = new long[doubles.length];
    private final List<String> lines = new ArrayList<>();

    private Arithmetic() {
        Random random = new Random(1);
        for (int i = 0; i < doubles.length; i++) {
            boolean isAwkward = i < 2 * AWKWARD.length;
            doubles[i] = isAwkward
                    ? (i % 2 == 0 ? AWKWARD[i / 2] : -AWKWARD[i / 2])
                    : i % 3 == 0
                            ? Double.longBitsToDouble(random.nextLong())
                            : (random.nextLong() >> random.nextInt(64)) / 1024.0;
            longs[i] = isAwkward ? (long) doubles[i] : random.nextLong() >> random.nextInt(64);
        }
    }

    static List<String> results() {
        Arithmetic all = new Arithmetic();
        all.tryDoubles();
        all.tryFloats();
        all.tryWholeNumbers();
        all.tryRandomNumbers();
        return all.lines;
    }

    @SuppressWarnings("IdentityBinaryExpression") // A compiler that simplified them would be wrong for NaN.
    private void tryDoubles() {
        real("+ - * /", (a, b) -> (a + b) * (a - b) / b);
        real("%", (a, b) -> a % b);
        real("negation", (a, b) -> -a);
        real("identities", (a, b) -> b > 0 ? a + 0.0 : b < -1 ? a * 0.0 : b < 0 ? 0.0 - a : a - a);
        real("constants", (a, b) -> a > b ? -0.0 : a == b ? 0.0 : -0.0f);
        real("self comparisons", (a, b) -> (a * b == a * b ? 1 : 0) + (a * b >= a * b ? 2 : 0));
        real(
                "comparisons",
                (a, b) -> (a < b ? 1 : 0)
                        + (a >= b ? 2 : 0)
                        + (a == b ? 4 : 0)
                        + (!(a > b) ? 8 : 0)
                        + (!(a <= b) ? 16 : 0)
                        + (a != b ? 32 : 0));
        real("compare", Double::compare);
        real("to int", (a, b) -> (int) a);
        real("to long", (a, b) -> (double) (long) a);
        real("to short and char", (a, b) -> (short) a + (char) b);
        real("sqrt", (a, b) -> Math.sqrt(a));
        real("floor", (a, b) -> Math.floor(a));
        real("ceil", (a, b) -> Math.ceil(a));
        real("rint", (a, b) -> Math.rint(a));
        real("strict rint", (a, b) -> StrictMath.rint(a));
        real("round", (a, b) -> (double) (Math.round(a) % 1000));
        real("abs", (a, b) -> Math.abs(a));
        real("signum", (a, b) -> Math.signum(a));
        real("min", Math::min);
        real("max", Math::max);
        real("copySign", (a, b) -> Double.isNaN(b) ? 0 : Math.copySign(a, b));
        real("toRadians", (a, b) -> Math.toRadians(a));
        real("toDegrees", (a, b) -> Math.toDegrees(a));
        real("ulp", (a, b) -> Math.ulp(a));
        real("nextAfter", Math::nextAfter);
        real("nextUp", (a, b) -> Math.nextUp(a));
        real("nextDown", (a, b) -> Math.nextDown(a));
        real("scalb", (a, b) -> Math.scalb(a, (int) b));
        real("getExponent", (a, b) -> Math.getExponent(a));
        real(
                "parseDouble",
                (a, b) ->
                        Double.parseDouble((long) a + "." + (Double.doubleToLongBits(b) >>> 20) + "e" + (int) b % 300));
        real(
                "parseFloat",
                (a, b) -> Float.parseFloat((long) a + "." + (Double.doubleToLongBits(b) >>> 20) + "e" + (int) b % 30));
        real(
                "ties",
                (a, b) -> Float.parseFloat(
                        a < b ? "16777217.0000000000001" : a > b ? "16777218.9999999999999f" : "16777217"));
        real("Trig.sin", (a, b) -> Trig.sin(a));
        real("Trig.atan2", Trig::atan2);
        real("Angle.ofDegrees", (a, b) -> Angle.ofDegrees(a));
    }

    private void tryFloats() {
        real("float + - * /", (a, b) -> ((float) a + (float) b) * ((float) a - (float) b) / (float) b);
        real("float %", (a, b) -> (float) a % (float) b);
        real("float comparisons", (a, b) -> ((float) a < (float) b ? 1 : 0) + (!((float) a > (float) b) ? 2 : 0));
        real("float compare", (a, b) -> Float.compare((float) a, (float) b));
        real("float to int", (a, b) -> (int) (float) a);
        real("float to long", (a, b) -> (double) (long) (float) a);
        real("float round", (a, b) -> Math.round((float) a));
        real("float abs", (a, b) -> Math.abs((float) a));
        real("float signum", (a, b) -> Math.signum((float) a));
        real("float min", (a, b) -> Math.min((float) a, (float) b));
        real("float max", (a, b) -> Math.max((float) a, (float) b));
        real("float ulp", (a, b) -> Math.ulp((float) a));
        real("float nextAfter", (a, b) -> Math.nextAfter((float) a, b));
        real("float scalb", (a, b) -> Math.scalb((float) a, (int) b));
        real("float bits", (a, b) -> Float.floatToIntBits((float) a));
    }

    private void tryWholeNumbers() {
        whole("long /", (a, b) -> a / b);
        whole("long %", (a, b) -> a % b);
        whole("int /", (a, b) -> (int) (a >> 32) / (int) b);
        whole("int %", (a, b) -> (int) (a >> 32) % (int) b);
        whole(
                "shifts",
                (a, b) -> (a << b) + (a >> b) * 3 + (a >>> b) * 5 + ((int) a << b) * 7L + ((int) a >>> b) * 11L);
        whole("floorDiv", Math::floorDiv);
        whole("floorMod", Math::floorMod);
        whole("addExact", Math::addExact);
        whole("subtractExact", Math::subtractExact);
        whole("multiplyExact", Math::multiplyExact);
        whole("int multiplyExact", (a, b) -> Math.multiplyExact((int) a, (int) b));
        whole("multiplyHigh", Math::multiplyHigh);
        whole("divideUnsigned", Long::divideUnsigned);
        whole("remainderUnsigned", Long::remainderUnsigned);
        whole("int divideUnsigned", (a, b) -> Integer.divideUnsigned((int) a, (int) b));
        whole("int remainderUnsigned", (a, b) -> Integer.remainderUnsigned((int) a, (int) b));
        whole("compareUnsigned", Long::compareUnsigned);
        whole("to double", (a, b) -> Double.doubleToLongBits((double) a));
        whole("to float", (a, b) -> Float.floatToIntBits((float) a) + Float.floatToIntBits((float) (int) b));
        whole(
                "bit counts",
                (a, b) ->
                        Long.bitCount(a) + 99L * Long.numberOfLeadingZeros(a) + 9999L * Long.numberOfTrailingZeros(b));
        whole("rotations", (a, b) -> Long.rotateLeft(a, (int) b) + Integer.rotateRight((int) a, (int) b));
        whole(
                "reversals",
                (a, b) -> Long.reverse(a)
                        + Long.reverseBytes(b)
                        + Integer.reverse((int) a)
                        + Integer.reverseBytes((int) b));
        whole(
                "one bits",
                (a, b) ->
                        Long.highestOneBit(a) + Long.lowestOneBit(b) + Integer.highestOneBit((int) b) + Long.signum(a));
        whole("Angle.toward", Angle::toward);
    }

    private void tryRandomNumbers() {
        Map<String, ToLongFunction<RandomGenerator>> draws = new TreeMap<>();
        draws.put("whole numbers", random -> random.nextInt() + random.nextLong() + (random.nextBoolean() ? 1 : 0));
        draws.put(
                "bounded ints",
                random -> random.nextInt(64)
                        + 99L * random.nextInt(1_500_000_000)
                        + random.nextInt(-3, 5)
                        + random.nextInt(-7, 4));
        draws.put(
                "wide ranges",
                random -> random.nextInt(-2_000_000_000, 2_000_000_000)
                        + random.nextLong(-(3L << 61), 3L << 61)
                        + random.nextInt(Integer.MIN_VALUE, 0));
        draws.put(
                "bounded longs",
                random -> random.nextLong(1L << 40) + random.nextLong(3L << 61) + random.nextLong(-5, 77));
        draws.put(
                "doubles",
                random -> Double.doubleToLongBits(
                        random.nextDouble() + random.nextDouble(7) + random.nextDouble(-3, 0.1)));
        draws.put(
                "floats",
                random -> Float.floatToIntBits(random.nextFloat() + random.nextFloat(7) + random.nextFloat(-3, 0.1f)));
        draws.put("bytes", random -> {
            byte[] bytes = new byte[11];
            random.nextBytes(bytes);
            return Arrays.hashCode(bytes) + random.nextLong();
        });
        draws.forEach((name, draw) -> {
            whole("Random " + name, (a, b) -> draw.applyAsLong(new Random(a ^ b)));
            whole("SplittableRandom " + name, (a, b) -> draw.applyAsLong(new SplittableRandom(a ^ b).split()));
        });
        whole("shuffle", (a, b) -> {
            List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7));
            Collections.shuffle(cards, new Random(a ^ b));
            return cards.hashCode();
        });
    }

    static List<String> exceptions() {
        int[] none = new int[0];
        Object[] things = {null, "text"};
        List<Supplier<Object>> faults = List.of(
                () -> none[things.length],
                () -> things[0].toString(),
                () -> (Integer) things[1],
                () -> 1 / none.length,
                () -> 1L % none.length);
        List<String> lines = new ArrayList<>();
        for (Supplier<Object> fault : faults) {
            try {
                lines.add("no exception: " + fault.get());
            } catch (IndexOutOfBoundsException | NullPointerException | ClassCastException | ArithmeticException e) {
                lines.add(e.getClass().getName());
            }
        }
        return lines;
    }

    private void real(String name, DoubleBinaryOperator operation) {
        long hash = 0;
        for (double a : doubles) {
            for (double b : doubles) {
                hash = mix(hash, Double.doubleToLongBits(operation.applyAsDouble(a, b)));
            }
        }
        lines.add(name + " " + hash);
    }

    private void whole(String name, LongBinaryOperator operation) {
        long hash = 0;
        for (long a : longs) {
            for (long b : longs) {
                try {
                    hash = mix(hash, operation.applyAsLong(a, b));
                } catch (ArithmeticException e) {
                    hash = mix(hash, 12_345);
                }
            }
        }
        lines.add(name + " " + hash);
    }

    private static long mix(long hash, long value) {
        long mixed = (hash + value) * 0x9E37_79B9_7F4A_7C15L;
        return mixed ^ (mixed >>> 29);
    }
}
