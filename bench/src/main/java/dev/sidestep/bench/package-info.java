/** JMH benchmarks of the shipped systems, and their standard workloads. */
@NullMarked
package dev.sidestep.bench;

import org.jspecify.annotations.NullMarked;
