/** What a run reports, for people and as JSON. */
@NullMarked
package dev.sidestep.demo.report;

import org.jspecify.annotations.NullMarked;
