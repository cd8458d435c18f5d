package dev.sidestep.web.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.web.server.internal.http.Site;
import java.io.ByteArrayInputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest extends Rig {
    private static final String CODE = "sidestep ".repeat(100_000);

    @TempDir
    Path root;

    @Test
    void filesComeWithTheirTypeSizeAndTag() throws Exception {
        Path site = serveFolder();

        HttpResponse<String> zipped = get("/game.wasm?v=2", "Accept-Encoding", "br, gzip");
        String tag = zipped.headers().firstValue("ETag").orElseThrow();

        assertThat(new GZIPInputStream(new ByteArrayInputStream(zipped.body().getBytes(ISO_8859_1))))
                .hasContent(CODE);
        assertThat(zipped.headers().map())
                .containsEntry("content-type", List.of("application/wasm"))
                .containsEntry("content-length", List.of("" + zipped.body().length()))
                .containsEntry("x-uncompressed-length", List.of("900000"))
                .containsEntry("x-content-type-options", List.of("nosniff"));
        assertThat(get("/game.wasm", "Accept-Encoding", "gzip;q=0").body()).isEqualTo(CODE);
        assertThat(get("/?name=a").body()).isEqualTo("page");
        assertThat(get("/game.wasm", "If-None-Match", tag).statusCode()).isEqualTo(304);
        Files.writeString(site.resolve("game.wasm"), "newer");
        assertThat(get("/game.wasm", "If-None-Match", tag).body()).isEqualTo("newer");
        assertThat(ask("HEAD /", "")).contains("content-length: 4").endsWith("\r\n\r\n");
    }

    @Test
    void nothingOutsideTheFolderOrHiddenIsServed() throws Exception {
        Path site = serveFolder();
        Path secret = Files.writeString(root.resolve("secret"), "secret");
        Files.writeString(site.resolve(".secret"), "secret");
        Files.createSymbolicLink(site.resolve("link"), secret);

        for (String path : List.of(
                "/../secret",
                "/%2e%2e/secret",
                "/..%2fsecret",
                "/..%5csecret",
                "/" + secret,
                "/.secret",
                "/link",
                "/%00")) {
            assertThat(ask("GET " + path, ""))
                    .as(path)
                    .startsWith("HTTP/1.1 404")
                    .doesNotContain("secret");
        }
    }

    @Test
    void onlySmallReadsAreAnswered() throws Exception {
        serveFolder();

        assertThat(ask("DELETE /", "")).startsWith("HTTP/1.1 405");
        assertThat(ask("GET /%zz", "")).startsWith("HTTP/1.1 400");
        assertThat(ask("GET /", "Content-Length: 5\r\n")).startsWith("HTTP/1.1 400");
        assertThat(ask("GET /sidestep/websocket", "")).startsWith("HTTP/1.1 400");
        assertThat(ask("GET /?" + "a".repeat(4096), "")).doesNotContain("200 OK");
        assertThat(ask("GET /", "Cookie: " + "a".repeat(16 * 1024) + "\r\n")).doesNotContain("200 OK");
        assertThat(logged()).isEmpty();
    }

    @Test
    void aJarServesOnlyTheFilesOfItsFolder() throws Exception {
        Path jar = root.resolve("game.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : List.of("site/", "site/index.html", "site/art/", "secret")) {
                out.putNextEntry(new ZipEntry(name));
            }
        }
        URLClassLoader loader =
                closeLater(new URLClassLoader(new URL[] {jar.toUri().toURL()}, null));
        serve(builder -> builder.webTransport(false).settings.site = Site.onClassPath(loader, "/site/"));

        assertThat(get("/").headers().firstValue("Content-Type")).contains("text/html; charset=utf-8");
        assertThat(get("/art").statusCode()).isEqualTo(404);
        assertThat(ask("GET /../secret", "")).startsWith("HTTP/1.1 404");
        assertThatThrownBy(() -> WebServer.builder("127.0.0.1", 0).classPathFiles("no/site"))
                .hasMessage("the class path has no no/site/index.html");
    }

    private Path serveFolder() throws Exception {
        Path site = Files.createDirectory(root.resolve("site"));
        Files.writeString(site.resolve("index.html"), "page");
        Files.writeString(site.resolve("game.wasm"), CODE);
        serve(builder -> builder.files(site).webTransport(false));
        return site;
    }

    private String ask(String methodAndPath, String headers) throws Exception {
        return exchange(methodAndPath + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers + "\r\n");
    }
}
