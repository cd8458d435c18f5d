/** Classes that take the place of whole classes of the same name. Each has only the members that a client reaches. */
@NullMarked
package dev.sidestep.web.client.internal.standin;

import org.jspecify.annotations.NullMarked;
