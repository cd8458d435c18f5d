package dev.sidestep.netcode.security;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** The one-line text form of a secret: {@code sidestep-KIND-1.BASE64URL}. No error repeats what it was given. */
final class SecretText {
    static final int MAX_CHARS = 4096;
    private static final String VERSION = "1.";

    private SecretText() {}

    static String format(String kind, byte[] secret) {
        return prefix(kind) + VERSION + Base64.getUrlEncoder().withoutPadding().encodeToString(withChecksum(secret));
    }

    /** Ignores a byte order mark and white space, which editors and mail programs add. */
    static byte[] parse(String kind, String text) {
        String line = text.length() > MAX_CHARS ? "" : text.replaceAll("[\\s\\uFEFF]", "");
        if (!line.startsWith(prefix(kind))) {
            throw new IllegalArgumentException("not a Sidestep " + kind + ": it must start with " + prefix(kind));
        }
        if (!line.startsWith(prefix(kind) + VERSION)) {
            throw new IllegalArgumentException("the " + kind + " is in a format that this version cannot read");
        }
        String digits = line.substring(prefix(kind).length() + VERSION.length());
        if (digits.length() % 4 != 1 && digits.matches("[A-Za-z0-9_-]{6,}")) {
            byte[] checked = Base64.getUrlDecoder().decode(digits);
            byte[] secret = Arrays.copyOf(checked, checked.length - Integer.BYTES);
            if (Arrays.equals(checked, withChecksum(secret))) {
                return secret;
            }
        }
        throw new IllegalArgumentException("the " + kind + " is damaged or cut short");
    }

    /** Whether the text holds what looks like a secret of this kind. The shortest, a key, has 48 digits. */
    static boolean appearsIn(String kind, String text) {
        return Pattern.compile(prefix(kind) + "\\d+\\.[\\w-]{48}").matcher(text).find();
    }

    static byte[] checkedCopy(String kind, byte[] secret, int minBytes, int maxBytes) {
        if (secret.length < minBytes || secret.length > maxBytes) {
            String expected = minBytes == maxBytes ? "" + minBytes : minBytes + " to " + maxBytes;
            throw new IllegalArgumentException("a " + kind + " has " + expected + " bytes, not " + secret.length);
        }
        return secret.clone();
    }

    private static String prefix(String kind) {
        return "sidestep-" + kind + "-";
    }

    private static byte[] withChecksum(byte[] secret) {
        CRC32C checksum = new CRC32C();
        checksum.update(secret);
        return ByteBuffer.allocate(secret.length + Integer.BYTES)
                .put(secret)
                .putInt((int) checksum.getValue())
                .array();
    }
}
