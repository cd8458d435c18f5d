/** Typed reads of fields, shared by the public views of the present, the past and a playback. */
@NullMarked
package dev.sidestep.netcode.internal.view;

import org.jspecify.annotations.NullMarked;
