package dev.sidestep.demo.graphics;

import dev.sidestep.demo.graphics.Graphics.Attribute;
import dev.sidestep.demo.graphics.Graphics.Program;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The demo's shaders, which are files on the class path. */
public enum Shaders {
    CANVAS("canvas.vert", "canvas.frag"),
    SOLIDS("solids.vert", "solids.frag"),
    SECTORS("level.vert", "level.frag"),
    SECTOR_MAP("level.vert", "map.frag"),
    MESHES("mesh.vert", "mesh.frag"),
    MESH_MAP("mesh.vert", "mesh-map.frag");

    private static final String FOLDER = "dev/sidestep/demo/graphics/";

    private final String vertexFile;
    private final String fragmentFile;

    Shaders(String vertexName, String fragmentName) {
        vertexFile = FOLDER + vertexName;
        fragmentFile = FOLDER + fragmentName;
    }

    /** Their paths on the class path. */
    public List<String> files() {
        return List.of(vertexFile, fragmentFile);
    }

    public Program compile(Graphics graphics, List<Attribute> layout) {
        return graphics.newProgram(read(vertexFile), read(fragmentFile), layout);
    }

    private static String read(String file) {
        try (InputStream in = Shaders.class.getClassLoader().getResourceAsStream(file)) {
            return new String(Objects.requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
