/** Prediction, and rollback when the server disagrees. */
@NullMarked
package dev.sidestep.netcode.internal.client.prediction;

import org.jspecify.annotations.NullMarked;
