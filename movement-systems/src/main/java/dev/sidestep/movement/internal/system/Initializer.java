package dev.sidestep.movement.internal.system;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Tells NullAway that Artemis calls a method before any other, so that it may set non-null fields. */
@Target(ElementType.METHOD)
public @interface Initializer {}
