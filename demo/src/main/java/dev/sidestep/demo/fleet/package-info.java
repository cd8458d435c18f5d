/** What a dedicated server shows to those who run it: metrics, and its state in an Agones fleet. */
@NullMarked
package dev.sidestep.demo.fleet;

import org.jspecify.annotations.NullMarked;
