package dev.sidestep.bench.suite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class ResultsTest {
    private final Results results = new Results();

    @Test
    void aRatioStandsBesideItsTimesItsRangeAndItsTarget() {
        results.addRatio("slow", Figure.of(200, 310, 600), Figure.of(100, 100, 150), Target.atMost(3));
        results.add("bytes", Figure.of(2048), Target.atMost(2048), "");

        assertThat(results.table())
                .contains("| slow | 3.1 | 2 to 4 | at most 3 | NO | 310 ns / 100 ns |")
                .contains("| bytes | 2,048 |  | at most 2,048 | yes |  |");
        assertThat(results.json()).contains("{\"name\": \"slow\", \"value\": 3.1000, \"target\": 3.0, \"met\": false,");
    }

    @Test
    void steadyAllocationMissesItsTargetAndOneGrowthIsStillShown() {
        results.addAllocation("steady", Figure.of(16, 16, 0));
        results.addAllocation("growing", Figure.of(0, 400, 0));

        assertThat(results.table())
                .contains("| steady: bytes allocated | 16 |  | at most 0 | NO | 32 in all")
                .contains("| growing: bytes allocated | 0 |  | at most 0 | yes | 400 in all");
    }

    @Test
    void barsAreInProportion() throws Exception {
        results.chart.addOurs("a < b", "short", Figure.of(10));
        results.chart.addPeer("a < b", "long", Figure.of(40));

        Document svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(results.chart.svg().getBytes(StandardCharsets.UTF_8)));
        assertThat(svg.getElementsByTagName("text").item(0).getTextContent()).isEqualTo("a < b");
        assertThat(widthOfBar(svg, 2)).isEqualTo(4 * widthOfBar(svg, 1));
    }

    private static double widthOfBar(Document svg, int number) {
        return Double.parseDouble(((Element) svg.getElementsByTagName("rect").item(number)).getAttribute("width"));
    }
}
