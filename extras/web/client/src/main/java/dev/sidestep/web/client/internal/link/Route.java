package dev.sidestep.web.client.internal.link;

import java.util.function.Function;

/** One way to the server. */
public record Route(boolean isWebTransport, Function<Link.Listener, Link> opener) {}
