/** The character controller of the arena rules: moves one body for one tick, through sectors or through meshes. */
@NullMarked
package dev.sidestep.movement.internal.controller;

import org.jspecify.annotations.NullMarked;
