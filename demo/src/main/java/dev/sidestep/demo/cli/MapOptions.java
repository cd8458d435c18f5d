package dev.sidestep.demo.cli;

import dev.sidestep.movement.wad.Wad;
import dev.sidestep.movement.wad.WadException;
import dev.sidestep.movement.wad.WadMap;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A map in a WAD file. */
final class MapOptions {
    @Option(
            names = "--wad",
            paramLabel = "FILE",
            order = 21,
            description = "A Doom IWAD or PWAD to take the level from.")
    private @Nullable Path file;

    @Option(
            names = "--map",
            paramLabel = "NAME",
            order = 22,
            description = "The map in it, such as MAP01 or E1M1 (its first).")
    private @Nullable String name;

    /** The map, if a file was given. */
    Optional<WadMap> load() throws WadException {
        if (file == null) {
            if (name != null) {
                throw new UsageException("--map needs --wad");
            }
            return Optional.empty();
        }
        Wad wad = Wad.read(file);
        return Optional.of(wad.map(name == null ? wad.mapNames().get(0) : name));
    }

    /** Names a loaded map as a {@link WadException} would. */
    String describe(WadMap map) {
        return file + ": " + map.name();
    }
}
