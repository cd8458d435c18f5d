/** Whole servers, measured on client traffic that was recorded beforehand. */
@NullMarked
package dev.sidestep.bench.server;

import org.jspecify.annotations.NullMarked;
