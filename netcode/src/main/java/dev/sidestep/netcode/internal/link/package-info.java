/** What rides on a session in both directions: acknowledgements, congestion control and reliable streams. */
@NullMarked
package dev.sidestep.netcode.internal.link;

import org.jspecify.annotations.NullMarked;
