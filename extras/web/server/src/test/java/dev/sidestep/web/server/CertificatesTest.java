package dev.sidestep.web.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.netcode.transport.TransportException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificatesTest extends Rig {
    @TempDir
    Path folder;

    @Test
    void aSelfMadeOneIsAnnouncedAndThenReplacedWithoutDroppingAPlayer() throws Exception {
        Instant start = Instant.now();
        AtomicReference<Instant> now = new AtomicReference<>(start);
        serve(builder -> {
            builder.settings.clock = now::get;
            builder.settings.certificateCheckInterval = Duration.ofMillis(5);
        });
        List<String> first = hashes();
        Tab player = dialTrusting(first);

        now.set(start.plus(Duration.ofDays(6)));
        await(() -> hashes().size() == 2);
        List<String> second = hashes().subList(1, 2);
        dialTrusting(first);
        now.set(start.plus(Duration.ofDays(7)));
        await(() -> hashes().equals(second));
        dialTrusting(second);
        now.set(start.plus(Duration.ofDays(100)));
        await(() -> !hashes().containsAll(second));

        echo(player);
    }

    @Test
    void renewedFilesAreTakenUpAndBrokenOnesAreNot() throws Exception {
        Pem old = Pem.write(folder, "EC");
        serve(builder ->
                builder.certificate(old.chain(), old.key()).settings.certificateCheckInterval = Duration.ofMillis(5));
        http = old.client();
        Tab player = dial(Way.WEBSOCKET);
        assertThat(get("/sidestep").body())
                .isEqualTo("{\"webTransportPort\":" + web.url().getPort() + "}");

        Files.delete(old.key());
        await(() -> !logged().isEmpty());
        echo(dial(Way.WEBSOCKET));
        exchange("GET /?token=secret HTTP/1.1\r\n\r\n");
        assertThat(logged()).singleElement().asString().contains("Keeping the old certificate", "no such file");

        Pem renewed = Pem.write(folder, "RSA");
        await(() -> logged().stream().anyMatch(line -> line.contains("new certificate")));
        http = renewed.client();
        echo(dial(Way.WEBSOCKET));
        echo(dialTrusting(List.of(renewed.hash())));
        echo(player);
    }

    @Test
    void whatIsWrongWithTheFilesIsSaidInOneLine() throws Exception {
        Pem pem = Pem.write(folder, "EC");
        Pem other = Pem.write(folder.resolve("other"), "EC");
        Path missing = folder.resolve("missing.pem");
        Path cut = Files.writeString(
                folder.resolve("cut.pem"), Files.readString(pem.key()).substring(0, 60));

        assertRefused(missing, pem.key(), missing + ": no such file");
        assertRefused(pem.key(), pem.chain(), pem.key() + ": holds no certificate in PEM form");
        assertRefused(pem.chain(), pem.chain(), pem.chain() + ": holds no private key in PEM form");
        assertRefused(pem.chain(), cut, cut + ": is damaged, or is not a PEM file");
        assertRefused(
                pem.chain(), other.key(), other.key() + ": is not the key of the first certificate in " + pem.chain());
    }

    private void assertRefused(Path chain, Path key, String message) {
        assertThatThrownBy(() -> serve(builder -> builder.certificate(chain, key)))
                .isInstanceOf(TransportException.class)
                .hasMessage(message);
    }
}
