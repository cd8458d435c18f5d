/** The writing of snapshots: baselines, shared encodings and budgets. */
@NullMarked
package dev.sidestep.netcode.internal.server.snapshot;

import org.jspecify.annotations.NullMarked;
