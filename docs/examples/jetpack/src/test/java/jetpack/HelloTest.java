package jetpack;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HelloTest {
    @Test
    @Timeout(60)
    void thePlayerRunsToTheEast() throws InterruptedException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            Hello.main(new String[0]);
        } finally {
            System.setOut(console);
        }

        String text = printed.toString(StandardCharsets.UTF_8).strip();
        assertTrue(Integer.parseInt(text.substring(text.lastIndexOf(' ') + 1)) >= 256, text);
    }
}
