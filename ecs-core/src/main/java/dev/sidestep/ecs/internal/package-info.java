/**
 * Small helpers for the packages below this one, which hold the machinery under the public classes. All of it is shared
 * with the netcode module and free to change. It knows state only as lanes: columns of 32-bit values, one for each
 * field and two for a 64-bit one.
 */
@NullMarked
package dev.sidestep.ecs.internal;

import org.jspecify.annotations.NullMarked;
