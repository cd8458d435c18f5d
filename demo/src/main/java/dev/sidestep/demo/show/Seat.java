package dev.sidestep.demo.show;

import dev.sidestep.netcode.Client;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.netcode.transport.Transport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Who joins what, and how.
 *
 * @param serverName what to call the server while connecting
 * @param transports gives a new way to the server, at the start and for each attempt to reconnect
 * @param clients starts on a client over a transport, with its token and timeouts
 * @param conditions what the link starts with; the player's keys change them
 * @param seed of the link's faults
 */
public record Seat(
        String name,
        String serverName,
        Supplier<Transport> transports,
        Function<Transport, Client.Builder> clients,
        LinkConditions conditions,
        long seed,
        RemoteMode remoteMode) {}
