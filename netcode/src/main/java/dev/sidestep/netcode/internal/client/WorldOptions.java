package dev.sidestep.netcode.internal.client;

/**
 * What a game has chosen for its client.
 *
 * @param reach how far predicted systems look for other entities, in fixed point
 */
public record WorldOptions(long maxExtrapolationNs, long reach, boolean forceRollback) {}
