package dev.sidestep.web.server.internal.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class RetryTokensTest {
    private static final InetSocketAddress CLIENT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1000);

    private long nowNs;
    private boolean hasRoom = true;
    private final RetryTokens tokens = new RetryTokens(() -> nowNs, client -> hasRoom);
    private final ByteBuf token = Unpooled.buffer();

    RetryTokensTest() {
        tokens.writeToken(token, Unpooled.copyLong(42), CLIENT);
    }

    @Test
    void aTokenHoldsForOneAddressOneServerAndTenSeconds() {
        assertThat(token.getLong(tokens.validateToken(token, CLIENT))).isEqualTo(42);
        assertThat(tokens.validateToken(token, new InetSocketAddress("127.0.0.2", 1000)))
                .isEqualTo(-1);
        assertThat(tokens.validateToken(token, new InetSocketAddress(InetAddress.getLoopbackAddress(), 1001)))
                .isEqualTo(-1);
        assertThat(new RetryTokens(() -> nowNs, client -> true).validateToken(token, CLIENT))
                .isEqualTo(-1);
        nowNs += RetryTokens.LIFETIME_NS;
        assertThat(tokens.validateToken(token, CLIENT)).isEqualTo(-1);
    }

    @Test
    void noByteOfItCanBeChangedOrCut() {
        for (int i = 0; i < token.readableBytes(); i++) {
            assertThat(tokens.validateToken(token.copy().setByte(i, token.getByte(i) ^ 1), CLIENT))
                    .isEqualTo(-1);
            assertThat(tokens.validateToken(token.slice(0, i), CLIENT)).isEqualTo(-1);
        }
    }

    @Test
    void aHostWithTooManyHandshakesIsRefused() {
        hasRoom = false;

        assertThat(tokens.validateToken(token, CLIENT)).isEqualTo(-1);
    }
}
