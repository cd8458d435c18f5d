package dev.sidestep.demo.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.sidestep.demo.graphics.Lettering;
import dev.sidestep.demo.run.RunFailure;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AwtLetteringTest {
    private static final String UNASSIGNED = Character.toString(0x5FFF0);

    private final AwtLettering lettering = withFonts();

    @Test
    void whatNoFontHasOrWouldSteerTheLayoutBecomesAVisibleBox() {
        assertThat(lettering.drawable("Zoë\n" + Character.toString(0x202E) + UNASSIGNED + "[RED]"))
                .isEqualTo("Zoë□□□[RED]");

        byte[] box = lettering.draw(UNASSIGNED, 16, 100).rgba();
        assertThat(IntStream.range(0, box.length / 4)
                        .filter(pixel -> box[4 * pixel + 3] != 0)
                        .count())
                .isGreaterThan(20);
    }

    @Test
    void noTextIsTallerThanALineOrWiderThanItsLimit() {
        int lineHeight = lettering.draw("x", 16, 200).height();
        for (String text : List.of("", "W".repeat(500), "\uFDFD".repeat(24), "e" + "\u0301".repeat(150), "李 محمد 🙂")) {
            Lettering.Line line = lettering.draw(text, 16, 200);

            assertThat(line.advance()).isBetween(0, 200);
            assertThat(line.height()).isEqualTo(lineHeight);
        }
        assertThat(lettering.draw("W".repeat(500), 16, 200).advance()).isGreaterThan(150);
    }

    private static AwtLettering withFonts() {
        try {
            return new AwtLettering();
        } catch (RunFailure e) {
            return abort(e.getMessage());
        }
    }
}
