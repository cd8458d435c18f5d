package dev.sidestep.netcode.internal.server;

import dev.sidestep.netcode.internal.message.MessageCodec;
import dev.sidestep.netcode.internal.server.interest.ViewerChoices;
import dev.sidestep.netcode.internal.session.endpoint.ServerSettings;
import org.slf4j.Logger;

/**
 * What a game has chosen for its server.
 *
 * @param bytesPerSecond each client's budget for snapshots, as {@link ViewerChoices} holds it
 */
public record ServerOptions(
        ServerSettings sessions, MessageCodec messages, int bytesPerSecond, int threads, Logger log) {}
