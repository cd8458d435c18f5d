/** Small parts that know nothing of the protocol: counters, rate limits, threads and the rules for a poll. */
@NullMarked
package dev.sidestep.netcode.internal.support;

import org.jspecify.annotations.NullMarked;
