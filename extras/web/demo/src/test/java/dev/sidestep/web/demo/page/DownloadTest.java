package dev.sidestep.web.demo.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DownloadTest {
    @Test
    void theWholeSiteIsAtMostAMegabyteOnTheWire() throws Exception {
        Path site = Path.of(getClass().getResource("/" + Venue.SITE).toURI());
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        Map<String, Integer> bytes = new TreeMap<>();
        try (Venue venue = new Venue();
                Stream<Path> files = Files.list(site)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                HttpRequest request = HttpRequest.newBuilder(venue.url().resolve(name))
                        .header("Accept-Encoding", "gzip")
                        .build();
                HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
                assertThat(response.statusCode()).as(name).isEqualTo(200);
                bytes.put(name, response.body().length);
            }
        }
        int total = bytes.values().stream().mapToInt(Integer::intValue).sum();
        System.out.println("The page's download is " + total + " bytes: " + bytes);

        assertThat(bytes).containsKeys("index.html", "game.wasm");
        assertThat(total).isLessThanOrEqualTo(1_000_000);
    }
}
