package dev.sidestep.web.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sidestep.web.client.probe.Probes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openqa.selenium.chrome.ChromeDriver;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMToolException;

/** The {@link Probes}, compiled and loaded in Chromium. */
final class ProbePage implements AutoCloseable {
    private final HttpServer files;
    private final ChromeDriver browser;

    ProbePage(Path folder) throws IOException, TeaVMToolException {
        Chromium.assumeInstalled();
        assertThat(Wasm.compile(Probes.class, TeaVMTargetType.WEBASSEMBLY_GC, folder))
                .isEmpty();
        Files.writeString(
                folder.resolve("index.html"),
                "<!doctype html><link rel=icon href=data:,><script src=runtime.js></script>");
        files = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        for (String name : List.of("index.html", "runtime.js", "classes.wasm")) {
            byte[] body = Files.readAllBytes(folder.resolve(name));
            files.createContext("/" + name, exchange -> {
                if (name.endsWith(".wasm")) {
                    exchange.getResponseHeaders().set("Content-Type", "application/wasm");
                }
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
                exchange.close();
            });
        }
        files.start();
        browser = Chromium.start();
        browser.get("http://127.0.0.1:" + files.getAddress().getPort() + "/index.html");
        browser.executeScript(
                "return TeaVM.wasmGC.load('classes.wasm').then(module => { window.probes = module.exports; })");
    }

    List<String> run(String probe) {
        return ((String) browser.executeScript("probes.main([arguments[0]]); return window.answer", probe))
                .lines()
                .toList();
    }

    @Override
    public void close() {
        browser.quit();
        files.stop(0);
    }
}
