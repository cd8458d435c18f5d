package dev.sidestep.levelfiles.internal.convert;

import dev.sidestep.movement.level.Level;
import dev.sidestep.movement.level.SpawnPoint;
import java.util.List;
import java.util.Map;

/** What a scene becomes: a level, and by name the places that are marked in it for the game. */
public record Converted(Level level, Map<String, List<SpawnPoint>> markers) {}
