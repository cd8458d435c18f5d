/** The demo on a desktop: a libGDX window, OpenGL, and the JDK's fonts. */
@NullMarked
package dev.sidestep.demo.window;

import org.jspecify.annotations.NullMarked;
