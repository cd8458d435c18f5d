/** The little that the demo asks of a graphics card, and the tools to draw with it. A window or a page supplies it. */
@NullMarked
package dev.sidestep.demo.graphics;

import org.jspecify.annotations.NullMarked;
