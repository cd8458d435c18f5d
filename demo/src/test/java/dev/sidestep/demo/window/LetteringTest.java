package dev.sidestep.demo.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.sidestep.demo.run.RunFailure;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LetteringTest {
    private static final String UNASSIGNED = Character.toString(0x5FFF0);

    private final Lettering lettering = withFonts();

    @Test
    void whatNoFontHasOrWouldSteerTheLayoutBecomesAVisibleBox() {
        assertThat(lettering.drawable("Zoë\n" + Character.toString(0x202E) + UNASSIGNED + "[RED]"))
                .isEqualTo("Zoë□□□[RED]");

        BufferedImage box = lettering.draw(UNASSIGNED, 16, 100).image();
        int[] pixels = box.getRGB(0, 0, box.getWidth(), box.getHeight(), null, 0, box.getWidth());
        assertThat(Arrays.stream(pixels).filter(pixel -> pixel != 0).count()).isGreaterThan(20);
    }

    @Test
    void noTextIsTallerThanALineOrWiderThanItsLimit() {
        int lineHeight = lettering.draw("x", 16, 200).image().getHeight();
        for (String text : List.of("", "W".repeat(500), "\uFDFD".repeat(24), "e" + "\u0301".repeat(150), "李 محمد 🙂")) {
            Lettering.Line line = lettering.draw(text, 16, 200);

            assertThat(line.advance()).isBetween(0, 200);
            assertThat(line.image().getHeight()).isEqualTo(lineHeight);
        }
        assertThat(lettering.draw("W".repeat(500), 16, 200).advance()).isGreaterThan(150);
    }

    private static Lettering withFonts() {
        try {
            return new Lettering();
        } catch (RunFailure e) {
            return abort(e.getMessage());
        }
    }
}
