/** What rides on a session in both directions: sequence numbers, acknowledgements and messages. */
@NullMarked
package dev.sidestep.netcode.internal.link;

import org.jspecify.annotations.NullMarked;
