package dev.sidestep.movement.internal.wad;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A map written out word by word, for tests to damage: a room of 256 by 256 with a step of 16 east of x = 128, whose
 * edge is marked line 6. Sector 1, the step, has tag 7.
 */
public final class TestWad {
    static final int NONE = -1;

    private final Map<String, byte[]> lumps = new LinkedHashMap<>();

    public TestWad() {
        put("THINGS", 64, 128, 0, 1, 0, /**/ 64, 200, -100, 2, 0, /**/ 200, 40, 0, 2035, 7);
        put(
                "LINEDEFS",
                join(
                        wall(0, 1, 0),
                        wall(1, 2, 0),
                        wall(2, 3, 1),
                        wall(3, 4, 1),
                        wall(4, 5, 1),
                        wall(5, 0, 0),
                        new int[] {2, 5, 0x4, 48, 0, 0, 1}));
        put("SIDEDEFS", join(new int[15], new int[14], new int[] {1}));
        put("VERTEXES", 0, 0, 0, 256, 128, 256, 256, 256, 256, 0, 128, 0);
        put("SEGS", 2, 5, 0, 6, 0, 0, /**/ 5, 2, 0, 6, 1, 0);
        put("SSECTORS", 1, 0, 1, 1);
        put("NODES", join(new int[] {128, 256, 0, -256}, new int[8], new int[] {0x8000, 0x8001}));
        put("SECTORS", join(new int[] {0, 128}, new int[11], new int[] {16, 128}, new int[10], new int[] {7}));
        put("REJECT");
        blockmapWithListAt(13);
    }

    /** Three by three cells that all share one list of every line. */
    TestWad blockmapWithListAt(int word) {
        int[] words = Arrays.copyOf(new int[] {-8, -8, 3, 3}, word);
        Arrays.fill(words, 4, 13, word);
        return put("BLOCKMAP", join(words, new int[] {0, 0, 1, 2, 3, 4, 5, 6, NONE}));
    }

    TestWad put(String lump, int... words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * 2).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.of(words).forEach(word -> bytes.putShort((short) word));
        return putBytes(lump, bytes.array());
    }

    TestWad putBytes(String lump, byte[] bytes) {
        lumps.put(lump, bytes);
        return this;
    }

    TestWad set(String lump, int word, int value) {
        ByteBuffer.wrap(lumps.get(lump)).order(ByteOrder.LITTLE_ENDIAN).putShort(word * 2, (short) value);
        return this;
    }

    TestWad shorten(String lump, int bytes) {
        return putBytes(lump, Arrays.copyOf(lumps.get(lump), lumps.get(lump).length - bytes));
    }

    public TestWad without(String... names) {
        lumps.keySet().removeAll(List.of(names));
        return this;
    }

    /** Loads this as MAP01 of test.wad. */
    public WadMap load() throws WadException {
        return WadFile.of("test.wad", file("PWAD", "MAP01")).map("MAP01");
    }

    /** A file with this map under each of the names. */
    public byte[] file(String magic, String... mapNames) {
        List<Map.Entry<String, byte[]>> entries = new ArrayList<>();
        for (String name : mapNames) {
            entries.add(Map.entry(name, new byte[0]));
            entries.addAll(lumps.entrySet());
        }
        int dataStart = 12 + 16 * entries.size();
        ByteBuffer head = ByteBuffer.allocate(dataStart).order(ByteOrder.LITTLE_ENDIAN);
        head.put(ascii(magic)).putInt(entries.size()).putInt(12);
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        for (Map.Entry<String, byte[]> entry : entries) {
            head.putInt(dataStart + data.size()).putInt(entry.getValue().length);
            head.put(Arrays.copyOf(ascii(entry.getKey()), 8));
            data.writeBytes(entry.getValue());
        }
        return ByteBuffer.allocate(dataStart + data.size())
                .put(head.array())
                .put(data.toByteArray())
                .array();
    }

    /** A demo on skill 3 in which the first {@code players} all give one command for some tics. */
    public static byte[] demo(int players, int tics, int forward, int side, int turn) {
        ByteBuffer bytes = ByteBuffer.allocate(14 + 4 * players * tics);
        bytes.put(new byte[] {109, 3, 1, 1, 0, 0, 0, 0, 0});
        IntStream.range(0, 4).forEach(player -> bytes.put((byte) (player < players ? 1 : 0)));
        for (int i = 0; i < players * tics; i++) {
            bytes.put(new byte[] {(byte) forward, (byte) side, (byte) turn, 0});
        }
        return bytes.put((byte) 0x80).array();
    }

    static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private static int[] wall(int start, int end, int sidedef) {
        return new int[] {start, end, 0x1, 0, 0, sidedef, NONE};
    }

    private static int[] join(int[]... parts) {
        return Arrays.stream(parts).flatMapToInt(IntStream::of).toArray();
    }
}
