/** The command line: commands, their options, and errors as one line with an exit status. */
@NullMarked
package dev.sidestep.demo.cli;

import org.jspecify.annotations.NullMarked;
