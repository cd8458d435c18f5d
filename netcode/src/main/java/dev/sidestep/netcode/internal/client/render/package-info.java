/** What there is to draw, and how corrections are eased in. */
@NullMarked
package dev.sidestep.netcode.internal.client.render;

import org.jspecify.annotations.NullMarked;
