/** The container of recordings and saves: a preamble, and checksummed, deflated chunks. */
@NullMarked
package dev.sidestep.netcode.internal.stored.file;

import org.jspecify.annotations.NullMarked;
