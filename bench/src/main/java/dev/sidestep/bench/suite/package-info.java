/** Runs every benchmark, and sets the ratios beside their targets. */
@NullMarked
package dev.sidestep.bench.suite;

import org.jspecify.annotations.NullMarked;
