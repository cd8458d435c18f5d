package dev.sidestep.web.client.internal.standin;

/** Stands in for the JDK's, which is only a supertype for peers. */
public abstract class SocketAddress {}
