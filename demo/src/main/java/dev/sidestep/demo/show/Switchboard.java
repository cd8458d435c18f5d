package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Palette;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** A list of keys that each change a setting, shown with the settings' values. */
final class Switchboard {
    private static final float WIDTH = 214;
    private static final float ROW = 16;

    /** A setting that steps through a few values. */
    static final class Dial<T> {
        private final List<T> steps;
        private final Function<T, String> words;
        private T value;

        /** The first step is the ordinary one; the others are highlighted. The start need not be a step. */
        Dial(T start, List<T> steps, Function<T, String> words) {
            this.steps = steps;
            this.words = words;
            value = start;
        }

        T value() {
            return value;
        }

        private void turn(int by) {
            value = steps.get(Math.floorMod(steps.indexOf(value) + by, steps.size()));
        }
    }

    private record Entry(int key, String label, Dial<?> dial) {}

    private final List<Entry> entries = new ArrayList<>();

    <T> Dial<T> add(int key, String label, Dial<T> dial) {
        entries.add(new Entry(key, label, dial));
        return dial;
    }

    Dial<Boolean> addSwitch(int key, String label, boolean start) {
        return add(key, label, new Dial<>(start, List.of(start, !start), on -> on ? "on" : "off"));
    }

    /** A number. If it starts between two steps, that becomes a step too. */
    Dial<Double> addNumber(int key, String label, String unit, double start, double... steps) {
        Set<Double> all = new TreeSet<>(Set.of(start));
        DoubleStream.of(steps).forEach(all::add);
        return add(
                key,
                label,
                new Dial<>(
                        start,
                        List.copyOf(all),
                        value -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + unit));
    }

    /** Turns the key's dial forward or back, and returns whether it has one. */
    boolean press(int key, boolean isBack) {
        Optional<Entry> found =
                entries.stream().filter(entry -> entry.key == key).findFirst();
        found.ifPresent(entry -> entry.dial.turn(isBack ? -1 : 1));
        return found.isPresent();
    }

    void draw(Canvas canvas, float left, float top) {
        canvas.ink(Palette.PANEL).rectangle(left, top, WIDTH, entries.size() * ROW + 10);
        float y = top + 5;
        for (Entry entry : entries) {
            canvas.ink(Palette.ACCENT).textCentred(Keys.toString(entry.key), left + 13, y, Canvas.SMALL);
            canvas.ink(Palette.FAINT).text(entry.label, left + 26, y, Canvas.SMALL);
            drawValue(canvas, entry.dial, left + WIDTH - 8, y);
            y += ROW;
        }
    }

    private static <T> void drawValue(Canvas canvas, Dial<T> dial, float right, float y) {
        canvas.ink(dial.value.equals(dial.steps.get(0)) ? Palette.TEXT : Palette.WARNING)
                .textEndingAt(dial.words.apply(dial.value), right, y, Canvas.SMALL);
    }
}
