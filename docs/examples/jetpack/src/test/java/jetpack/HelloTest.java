package jetpack;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HelloTest {
    @Test
    @Timeout(60)
    void thePlayerReachesTheMiddle() throws InterruptedException {
        assertTrue(Hello.runToTheMiddle() >= 0);
    }
}
