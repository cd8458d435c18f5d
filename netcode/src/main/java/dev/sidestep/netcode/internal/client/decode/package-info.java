/** The reading of snapshots, and the samples that they leave. */
@NullMarked
package dev.sidestep.netcode.internal.client.decode;

import org.jspecify.annotations.NullMarked;
