package dev.sidestep.web.server.internal.link;

import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** The name of one connection. A server remembers it for a while after the close, so it then lets go of the queues. */
final class WebPeer extends SocketAddress {
    private static final long serialVersionUID = 1;

    final long number;
    final InetSocketAddress address;
    transient @Nullable Link link;

    WebPeer(long number, InetSocketAddress address) {
        this.number = number;
        this.address = address;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(number);
    }

    @Override
    public String toString() {
        return NetUtil.toSocketAddressString(address);
    }
}
