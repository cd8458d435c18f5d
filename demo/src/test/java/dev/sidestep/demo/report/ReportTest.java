package dev.sidestep.demo.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ReportTest {
    private final Report report = new Report()
            .measure(Figure.DOWN_BYTES, 12_345.678)
            .ratio(Figure.UP_BYTES, 5, 0)
            .ratio(Figure.LATE_INPUTS, 100, 3e9)
            .hash(Figure.STATE_HASH, 0xABC)
            .count(Figure.TICKS, 7200);

    @Test
    void jsonHasPlainNumbersAndNeverRoundsAFaultAway() {
        assertThat(report.toJson())
                .isEqualTo("{\"ticks\":7200,\"stateHash\":\"0000000000000abc\",\"lateInputPercent\":0.0000000333,"
                        + "\"downBytesPerClientSecond\":12345.68,\"upBytesPerClientSecond\":0}");
    }

    @Test
    void textIsATableWithUnits() {
        assertThat(report.toText()).isEqualToNormalizingNewlines("""
                Run         ticks                                  7,200
                            state hash                  0000000000000abc
                Input       late                            0.0000000333 %
                Traffic     down, each client                  12,345.68 bytes a second
                            up, each client                 not measured""");
    }

    @Test
    void theManualDefinesEveryField() throws IOException {
        assertThat(Files.readString(Path.of("..", "docs", "commands.md")))
                .contains(Arrays.stream(Figure.values())
                        .map(figure -> "`" + figure.key() + "`")
                        .toList());
    }
}
