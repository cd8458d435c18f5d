package dev.sidestep.web.server.internal.http;

import static java.util.Map.entry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A file that is ready to send. */
final class SiteFile {
    private static final int TAG_BYTES = 12;
    private static final Map<String, String> TYPES = Map.ofEntries(
            entry("html", "text/html; charset=utf-8"),
            entry("css", "text/css; charset=utf-8"),
            entry("js", "text/javascript; charset=utf-8"),
            entry("mjs", "text/javascript; charset=utf-8"),
            entry("txt", "text/plain; charset=utf-8"),
            entry("json", "application/json"),
            entry("map", "application/json"),
            entry("webmanifest", "application/manifest+json"),
            entry("wasm", "application/wasm"),
            entry("svg", "image/svg+xml"),
            entry("png", "image/png"),
            entry("jpg", "image/jpeg"),
            entry("jpeg", "image/jpeg"),
            entry("gif", "image/gif"),
            entry("webp", "image/webp"),
            entry("ico", "image/x-icon"),
            entry("woff2", "font/woff2"),
            entry("ttf", "font/ttf"),
            entry("ogg", "audio/ogg"),
            entry("mp3", "audio/mpeg"),
            entry("wav", "audio/wav"),
            entry("glb", "model/gltf-binary"),
            entry("gltf", "model/gltf+json"));

    final String contentType;
    final byte[] content;

    /** Null if compressing saves less than a tenth. */
    final byte @Nullable [] gzipped;

    /** Weak, because the plain and the compressed form share it. */
    final String entityTag;

    SiteFile(String name, byte[] content) throws IOException {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        contentType = TYPES.getOrDefault(extension, "application/octet-stream");
        this.content = content;
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        gzipped = packed.size() < 0.9 * content.length ? packed.toByteArray() : null;
        entityTag = "W/\"" + HexFormat.of().formatHex(sha256(content), 0, TAG_BYTES) + "\"";
    }

    long heldBytes() {
        return (long) content.length + (gzipped == null ? 0 : gzipped.length);
    }

    private static byte[] sha256(byte[] content) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(content);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
