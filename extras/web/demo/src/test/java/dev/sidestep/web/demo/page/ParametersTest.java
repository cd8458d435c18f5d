package dev.sidestep.web.demo.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sidestep.web.client.BrowserTransport.Protocol;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
    @Test
    void allAreOptionalAndStrangersAreIgnored() {
        Parameters parameters = parse(Map.of("utm_source", "x"));

        assertThat(parameters.length()).isNull();
        assertThat(parameters.protocol()).isNull();
        assertThat(parameters.conditions().delay()).isZero();
    }

    @Test
    void eachHasItsUnit() {
        Parameters parameters =
                parse(Map.of("seconds", "2.5", "transport", "WebSocket", "rtt", "150", "jitter", "15", "loss", "5"));

        assertThat(parameters.length()).isEqualTo(Duration.ofMillis(2500));
        assertThat(parameters.protocol()).isEqualTo(Protocol.WEB_SOCKET);
        assertThat(parameters.conditions().delay()).isEqualTo(Duration.ofMillis(75));
        assertThat(parameters.conditions().jitter()).isEqualTo(Duration.ofMillis(15));
        assertThat(parameters.conditions().lossPercent()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"seconds,-1", "seconds,NaN", "seconds,''", "rtt,1e3", "loss,101", "fps,0", "transport,udp"})
    void aBadValueIsNamed(String name, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(Map.of(name, value)))
                .withMessageContainingAll(name + " takes", "'" + value + "'");
    }

    @Test
    void aTokenIsRefusedAndNotRepeated() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(Map.of("token", "secret")))
                .withMessageContaining("form")
                .withMessageNotContaining("secret");
    }

    private static Parameters parse(Map<String, String> query) {
        return Parameters.parse(name -> Optional.ofNullable(query.get(name)));
    }
}
