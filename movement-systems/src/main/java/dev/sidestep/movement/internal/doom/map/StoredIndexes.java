package dev.sidestep.movement.internal.doom.map;

import org.jspecify.annotations.Nullable;

/** The indexes that a map file came with, attached to its level. An editor may have saved neither. */
public record StoredIndexes(
        @Nullable Blockmap blockmap, @Nullable NodeTree nodes) {
    /** What a level without an attachment has. */
    public static final StoredIndexes NONE = new StoredIndexes(null, null);
}
