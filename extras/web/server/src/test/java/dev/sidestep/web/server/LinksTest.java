package dev.sidestep.web.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.http.HttpResponse;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may connect, how a link ends, and the caps. */
class LinksTest extends Rig {
    @Test
    void theServerDescribesItself() throws Exception {
        serve(builder -> {});

        HttpResponse<String> response = get("/sidestep");

        assertThat(response.body())
                .matches("\\{\"webTransportPort\":" + web.url().getPort()
                        + ",\"certificateHashes\":\\[\"[0-9a-f]{64}\"]}");
        assertThat(response.headers().firstValue("Cache-Control")).contains("no-store");
    }

    @Test
    void withoutTheQuicLibraryWebSocketWorksAndOneLineSaysSo() throws Exception {
        serve(builder -> builder.settings.hasQuicLibrary = () -> false);

        echo(dial(Way.WEBSOCKET));

        assertThat(web.hasWebTransport()).isFalse();
        assertThat(get("/sidestep").body()).isEqualTo("{}");
        assertThat(logged()).singleElement().asString().contains("WebSocket alone");
    }

    @ParameterizedTest
    @EnumSource
    void onlyADeliberateCloseIsALeave(Way way) throws Exception {
        serve(builder -> {});
        Tab redials = dial(way);
        Tab leaves = dial(way);
        SocketAddress stillPlaying = echo(redials);
        SocketAddress leaver = echo(leaves);
        assertThat(web.hostOf(leaver)).isEqualTo(web.hostOf(stillPlaying)).isEqualTo(0x7F000001L);

        redials.hangUp(false);
        redials.closed.get();
        leaves.hangUp(true);
        leaves.closed.get();

        assertThat(web.nextClosedPeer(0)).isSameAs(leaver);
        assertThat(web.nextClosedPeer(0)).isNull();
        assertThat(web.send(stillPlaying, ByteBuffer.allocate(1), 0)).isFalse();
    }

    @Test
    void aBrokenSocketIsNoLeaveButFreesItsPlace() throws Exception {
        serve(builder -> builder.maxConnections(1));

        dial(Way.WEBSOCKET).close();

        await(() -> get("/sidestep").statusCode() == 200);
        assertThat(web.nextClosedPeer(0)).isNull();
    }

    @Test
    void otherOriginsNeedListing() throws Exception {
        serve(builder -> builder.allowOrigin("https://Play.Example:443/"));

        assertThat(get("/sidestep", "Origin", "https://play.example")
                        .headers()
                        .firstValue("Access-Control-Allow-Origin"))
                .contains("https://play.example");
        closeLater(new WebSocketTab(http, web, "Origin", "https://play.example"));
        assertThat(statusOverQuic("https://play.example")).isEqualTo(200);
        assertThat(statusOverQuic("http://localhost:" + web.url().getPort())).isEqualTo(200);
        for (String stranger :
                List.of("http://play.example", "https://play.example.test", "null", "http://127.0.0.1:1")) {
            assertThat(get("/sidestep", "Origin", stranger).statusCode()).isEqualTo(403);
            assertWebSocketRefused(403, "Origin", stranger);
            assertThat(statusOverQuic(stranger)).isEqualTo(403);
        }
    }

    @Test
    void aNameThatAStrangerPointsHereIsNotTheServersOwn() throws Exception {
        serve(builder -> builder.allowOrigin("http://listed.example"));
        String request = "GET /sidestep HTTP/1.1\r\nConnection: close\r\nHost: %1$s\r\nOrigin: http://%1$s\r\n\r\n";

        assertThat(exchange(request.formatted("rebound.example"))).startsWith("HTTP/1.1 403");
        assertThat(exchange(request.formatted("listed.example"))).startsWith("HTTP/1.1 200");
        assertThat(exchange(request.formatted("[::1]:80"))).startsWith("HTTP/1.1 200");
    }

    @Test
    void bothKindsCountTowardsOneCap() throws Exception {
        serve(builder -> builder.maxConnections(2).allowOrigin("https://play.example"));
        List<String> hashes = hashes();
        dial(Way.WEBSOCKET);
        dial(Way.WEBTRANSPORT);

        HttpResponse<String> full = get("/sidestep", "Origin", "https://play.example");

        assertThat(full.statusCode()).isEqualTo(503);
        assertThat(full.headers().firstValue("Access-Control-Allow-Origin")).isPresent();
        assertWebSocketRefused(503);
        assertThat(closeLater(new WebTransportTab(web, hashes)).open(ownOrigin()))
                .isEqualTo(503);
    }

    @Test
    void aHostCannotClaimToBeAnother() throws Exception {
        serve(builder -> builder.maxConnectionsPerHost(1));
        dial(Way.WEBSOCKET);

        assertWebSocketRefused(503, "X-Forwarded-For", "192.0.2.1");
    }

    @Test
    void playersBehindANamedProxyAreTheirOwnHosts() throws Exception {
        serve(builder -> builder.maxConnectionsPerHost(1).trustProxy(InetAddress.getLoopbackAddress()));

        SocketAddress first = echo(closeLater(new WebSocketTab(http, web, "X-Forwarded-For", "192.0.2.1")));
        closeLater(new WebSocketTab(http, web, "X-Forwarded-For", "192.0.2.2"));

        assertThat(web.hostOf(first)).isEqualTo(0xC0000201L);
        assertWebSocketRefused(503, "X-Forwarded-For", "192.0.2.3, 192.0.2.1");
    }

    @Test
    void aMessageMayComeInPiecesButNotBeTooLargeOrText() throws Exception {
        serve(builder -> {});
        WebSocketTab pieces = closeLater(new WebSocketTab(http, web));
        WebSocketTab large = closeLater(new WebSocketTab(http, web));
        WebSocketTab text = closeLater(new WebSocketTab(http, web));
        ByteBuffer got = ByteBuffer.allocate(2000);

        pieces.socket.sendBinary(ByteBuffer.allocate(700), false).join();
        pieces.write(new byte[500]);
        await(() -> web.receive(got, 0) != null);
        pieces.socket.sendBinary(ByteBuffer.allocate(700), false).join();
        pieces.write(new byte[501]);
        large.write(new byte[1201]);
        text.socket.sendText("hello", true).join();

        await(() -> pieces.closed.isDone() && large.closed.isDone() && text.closed.isDone());
        assertThat(got.position()).isEqualTo(1200);
        assertThat(web.receive(got, 0)).isNull();
        assertThat(web.nextClosedPeer(0)).isNull();
        assertThat(logged()).isEmpty();
    }

    @Test
    void endlessStreamsOrCapsulesCloseAQuicConnection() throws Exception {
        serve(builder -> {});
        WebTransportTab streams = dialTrusting(hashes());
        WebTransportTab capsules = dialTrusting(hashes());

        capsules.writeOnStream(new byte[2049]);
        await(() -> {
            streams.connection
                    .createStream(QuicStreamType.UNIDIRECTIONAL, new ChannelInboundHandlerAdapter())
                    .addListener(made -> {
                        if (made.getNow() instanceof QuicStreamChannel stream) {
                            stream.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {0x21}))
                                    .addListener(QuicStreamChannel.SHUTDOWN_OUTPUT);
                        }
                    });
            return streams.closed.isDone();
        });
        capsules.closed.get();

        assertThat(web.nextClosedPeer(0)).isNull();
    }

    @Test
    void unfinishedHandshakesHaveADeadline() throws Exception {
        serve(builder -> builder.settings.handshakeTimeout = Duration.ofSeconds(1));
        Tab player = dial(Way.WEBSOCKET);
        Tab asksForNothing = closeLater(new WebTransportTab(web, hashes()));

        assertThat(exchange("GET / HTTP/1.1\r\nHost:")).isEmpty();
        asksForNothing.closed.get();

        echo(player);
    }

    @Test
    void theOldestHandshakeMakesWayAndAHostHasItsOwnCap() throws Exception {
        serve(builder -> {
            builder.settings.maxHandshakes = 2;
            builder.settings.handshakeTimeout = Duration.ofHours(1);
        });
        Socket oldest = socket();
        socket();
        echo(dial(Way.WEBSOCKET));
        assertThat(oldest.getInputStream().read()).isEqualTo(-1);

        serve(builder -> {
            builder.settings.maxHandshakesPerHost = 1;
            builder.settings.handshakeTimeout = Duration.ofHours(1);
        });
        socket();
        assertThat(socket().getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void mistakesAreNamed() {
        serve(builder -> {});
        WebServer.Builder samePort = WebServer.builder("127.0.0.1", web.url().getPort());

        assertThatThrownBy(samePort::build).hasMessageContaining("cannot listen on TCP 127.0.0.1:");
        assertThatThrownBy(() -> samePort.allowOrigin("example.com")).hasMessageContaining("https://example.com");
        assertThatThrownBy(() -> samePort.maxConnections(0)).hasMessageContaining("maxConnections must be from 1");
        assertThatThrownBy(() -> WebServer.builder("127.0.0.1", 65_536)).hasMessageContaining("port must be");
        web.close();
        assertThat(web.isOpen()).isFalse();
        assertThat(closeLater(samePort.build()).isOpen()).isTrue();
    }

    private int statusOverQuic(String origin) throws Exception {
        return closeLater(new WebTransportTab(web, hashes())).open(origin);
    }

    private void assertWebSocketRefused(int status, String... headerAndValue) {
        assertThatThrownBy(() -> new WebSocketTab(http, web, headerAndValue))
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(status));
    }
}
