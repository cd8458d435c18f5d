/** Small data structures and checks that any layer may use. */
@NullMarked
package dev.sidestep.netcode.internal.support;

import org.jspecify.annotations.NullMarked;
