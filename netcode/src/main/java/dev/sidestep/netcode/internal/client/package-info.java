/** The client's side of replication: timelines, prediction, interpolation and smoothing. */
@NullMarked
package dev.sidestep.netcode.internal.client;

import org.jspecify.annotations.NullMarked;
