/** The entities that are shown in the past, between the server's samples. */
@NullMarked
package dev.sidestep.netcode.internal.client.interpolation;

import org.jspecify.annotations.NullMarked;
