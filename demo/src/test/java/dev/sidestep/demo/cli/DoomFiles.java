package dev.sidestep.demo.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The smallest WAD and demo that can be played. */
final class DoomFiles {
    static final int PLAYER_START = 1;
    static final int BARREL = 2035;

    private static final int NO_SIDE = -1;
    private static final int WAD_HEADER_BYTES = 12;

    private DoomFiles() {}

    /** MAP07: a room of 120 by 120 units, with things at (x, 60) that face east and a trigger across it at x = 70. */
    static Path room(Path file, int thingType, int... xs) throws IOException {
        Map<String, byte[]> lumps = new LinkedHashMap<>();
        lumps.put("MAP07", words());
        lumps.put(
                "THINGS",
                join(Arrays.stream(xs)
                        .mapToObj(x -> words(x, 60, 0, thingType, 7))
                        .toArray(byte[][]::new)));
        lumps.put("LINEDEFS", join(wall(0, 1), wall(1, 2), wall(2, 3), wall(3, 0), words(4, 5, 4, 48, 0, 0, 0)));
        lumps.put("SIDEDEFS", new byte[30]);
        lumps.put("VERTEXES", words(0, 0, 0, 120, 120, 120, 120, 0, 70, 110, 70, 10));
        lumps.put("SEGS", words(0, 1, 0, 0, 0, 0));
        lumps.put("SSECTORS", words(1, 0));
        lumps.put("NODES", words());
        lumps.put("SECTORS", Arrays.copyOf(words(0, 128), 26));
        lumps.put("REJECT", words());
        lumps.put("BLOCKMAP", words(-4, -4, 1, 1, 5, 0, 0, 1, 2, 3, 4, -1));

        byte[] content = join(lumps.values().toArray(byte[][]::new));
        ByteBuffer wad = ByteBuffer.allocate(WAD_HEADER_BYTES + content.length + 16 * lumps.size())
                .order(ByteOrder.LITTLE_ENDIAN);
        wad.put("PWAD".getBytes(US_ASCII))
                .putInt(lumps.size())
                .putInt(WAD_HEADER_BYTES + content.length)
                .put(content);
        int offset = WAD_HEADER_BYTES;
        for (Map.Entry<String, byte[]> lump : lumps.entrySet()) {
            wad.putInt(offset)
                    .putInt(lump.getValue().length)
                    .put(Arrays.copyOf(lump.getKey().getBytes(US_ASCII), 8));
            offset += lump.getValue().length;
        }
        return Files.write(file, wad.array());
    }

    /** One player, running straight ahead. */
    static Path run(Path file, int tics) throws IOException {
        byte[] demo = {109, 2, 1, 7, 0, 0, 0, 0, 0, 1, 0, 0, 0};
        for (int tic = 0; tic < tics; tic++) {
            demo = join(demo, new byte[] {50, 0, 0, 0});
        }
        return Files.write(file, join(demo, new byte[] {(byte) 0x80}));
    }

    private static byte[] wall(int from, int to) {
        return words(from, to, 1, 0, 0, 0, NO_SIDE);
    }

    private static byte[] words(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(Short.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        Arrays.stream(values).forEach(value -> bytes.putShort((short) value));
        return bytes.array();
    }

    private static byte[] join(byte[]... parts) {
        ByteBuffer bytes = ByteBuffer.allocate(
                        Arrays.stream(parts).mapToInt(part -> part.length).sum())
                .order(ByteOrder.LITTLE_ENDIAN);
        Arrays.stream(parts).forEach(bytes::put);
        return bytes.array();
    }
}
