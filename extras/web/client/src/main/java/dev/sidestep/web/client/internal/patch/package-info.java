/** Code that the extension puts in the place of single methods and operators. */
@NullMarked
package dev.sidestep.web.client.internal.patch;

import org.jspecify.annotations.NullMarked;
