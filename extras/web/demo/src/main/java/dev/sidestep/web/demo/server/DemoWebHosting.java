package dev.sidestep.web.demo.server;

import dev.sidestep.demo.cli.WebHosting;
import dev.sidestep.netcode.transport.Transport;
import dev.sidestep.netcode.transport.TransportException;
import dev.sidestep.web.server.WebServer;

/** Gives {@code server --web-port} its web server and its page. */
public final class DemoWebHosting implements WebHosting {
    private static final String SITE = "dev/sidestep/web/demo/site";

    @Override
    public Transport listen(Request request) {
        WebServer.Builder web = WebServer.builder(request.host(), request.port());
        request.origins().forEach(web::allowOrigin);
        request.proxies().forEach(web::trustProxy);
        if (request.certificateFile() != null && request.keyFile() != null) {
            web.certificate(request.certificateFile(), request.keyFile());
        }
        try {
            web.classPathFiles(SITE);
        } catch (IllegalArgumentException e) {
            throw new TransportException("this build lacks the page; make it with mvn -Pweb", e);
        }
        return web.build();
    }
}
