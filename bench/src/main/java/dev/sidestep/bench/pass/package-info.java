/** One dense pass, velocity and friction, in this engine and in its peers. */
@NullMarked
package dev.sidestep.bench.pass;

import org.jspecify.annotations.NullMarked;
