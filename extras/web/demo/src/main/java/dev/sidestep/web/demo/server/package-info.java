/** The part of the browser demo that runs on the JVM. */
@NullMarked
package dev.sidestep.web.demo.server;

import org.jspecify.annotations.NullMarked;
