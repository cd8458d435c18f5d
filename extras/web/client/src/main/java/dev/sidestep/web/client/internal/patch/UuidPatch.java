package dev.sidestep.web.client.internal.patch;

import java.util.UUID;

/** The bits of a {@link UUID}, which in TeaVM is only its text. */
public final class UuidPatch {
    private UuidPatch() {}

    public static String textOf(long high, long low) {
        return String.join(
                "-", hex(high >>> 32, 8), hex(high >>> 16, 4), hex(high, 4), hex(low >>> 48, 4), hex(low, 12));
    }

    public static long getMostSignificantBits(UUID id) {
        return group(id, 0) << 32 | group(id, 1) << 16 | group(id, 2);
    }

    public static long getLeastSignificantBits(UUID id) {
        return group(id, 3) << 48 | group(id, 4);
    }

    public static int compareTo(UUID id, Object other) {
        int order = Long.compare(getMostSignificantBits(id), getMostSignificantBits((UUID) other));
        return order != 0 ? order : Long.compare(getLeastSignificantBits(id), getLeastSignificantBits((UUID) other));
    }

    private static long group(UUID id, int index) {
        return Long.parseLong(id.toString().split("-", -1)[index], 16);
    }

    /** The lowest digits, with any zeros before them. */
    private static String hex(long bits, int digits) {
        long leadingOne = 1L << (4 * digits);
        return Long.toHexString(leadingOne | (bits & (leadingOne - 1))).substring(1);
    }
}
