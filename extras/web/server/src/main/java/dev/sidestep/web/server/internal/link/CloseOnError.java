package dev.sidestep.web.server.internal.link;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import org.slf4j.LoggerFactory;

/** Ends a pipeline, in place of Netty's warning. Any stranger can cause an error, and its message may quote a request. */
@ChannelHandler.Sharable
public final class CloseOnError extends ChannelInboundHandlerAdapter {
    public static final CloseOnError INSTANCE = new CloseOnError();

    private CloseOnError() {}

    /** Logs the kind of error and nothing else, for whoever turns on debug logging. */
    public static void note(Throwable cause) {
        LoggerFactory.getLogger(CloseOnError.class)
                .debug("A web connection failed with {}", cause.getClass().getName());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        note(cause);
        context.close();
    }
}
