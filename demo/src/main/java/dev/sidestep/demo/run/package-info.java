/** Runs and measures a simulated match, a dedicated server or a swarm of bots. */
@NullMarked
package dev.sidestep.demo.run;

import org.jspecify.annotations.NullMarked;
