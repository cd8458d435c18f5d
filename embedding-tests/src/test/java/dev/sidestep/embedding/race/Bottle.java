package dev.sidestep.embedding.race;

import dev.sidestep.ecs.Field;

/** Holds a field for the {@link Kit}. */
final class Bottle {
    final Field water = Kit.field("water", 3);
}
