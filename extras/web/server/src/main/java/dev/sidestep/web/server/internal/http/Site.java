package dev.sidestep.web.server.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The page's files. Each is read and compressed once, and again when it changes. */
public final class Site {
    static final int MAX_FILE_BYTES = 64 << 20;

    private static final long MAX_CACHE_BYTES = 256L << 20;
    private static final String INDEX = "index.html";

    /** No part is empty or starts with a dot, and nothing in it means more than a name to any system. */
    private static final Pattern UNSAFE = Pattern.compile("^[/.]|/[/.]|[\\\\:\\p{Cntrl}]");

    private interface Opener {
        InputStream open() throws IOException;
    }

    /** The key is the same for all names of one file, and the version changes with its content. */
    private record Found(String key, String version, Opener opener) {}

    private interface Finder {
        @Nullable
        Found find(String name) throws IOException;
    }

    private record Cached(String version, SiteFile file) {}

    private final Finder finder;
    private final Map<String, Cached> cache = new HashMap<>();
    private long cachedBytes;

    private Site(Finder finder) {
        this.finder = finder;
    }

    public static Site empty() {
        return new Site(name -> null);
    }

    public static Site inFolder(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(folder + " is not a folder");
        }
        return new Site(name -> findIn(folder, name));
    }

    public static Site onClassPath(ClassLoader loader, String folder) {
        String prefix = folder.replaceAll("^/+|/+$", "") + "/";
        if (prefix.equals("/")) {
            throw new IllegalArgumentException("name a folder of the class path; its root would serve every class");
        }
        if (loader.getResource(prefix + INDEX) == null) {
            throw new IllegalArgumentException("the class path has no " + prefix + INDEX);
        }
        return new Site(name -> findAt(loader.getResource(prefix + name)));
    }

    /** The file at a decoded path that starts with a slash, or null if there is none to serve. It may block. */
    synchronized @Nullable SiteFile find(String path) throws IOException {
        String name = path.substring(1) + (path.endsWith("/") ? INDEX : "");
        Found found = UNSAFE.matcher(name).find() ? null : finder.find(name);
        if (found == null) {
            return null;
        }
        Cached cached = cache.get(found.key());
        if (cached == null || !cached.version().equals(found.version())) {
            cached = new Cached(found.version(), read(name, found));
            cachedBytes += cached.file().heldBytes();
            if (cachedBytes > MAX_CACHE_BYTES) {
                cache.clear();
                cachedBytes = cached.file().heldBytes();
            }
            cache.put(found.key(), cached);
        }
        return cached.file();
    }

    private static SiteFile read(String name, Found found) throws IOException {
        try (InputStream in = found.opener().open()) {
            byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
            if (content.length > MAX_FILE_BYTES) {
                throw new IOException("the file is above 64 MiB");
            }
            return new SiteFile(name, content);
        }
    }

    /** A symbolic link is followed only as far as it stays in the folder. */
    private static @Nullable Found findIn(Path folder, String name) throws IOException {
        try {
            Path file = folder.resolve(name);
            return Files.isRegularFile(file) && file.toRealPath().startsWith(folder.toRealPath()) ? found(file) : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static @Nullable Found findAt(@Nullable URL resource) throws IOException {
        if (resource == null) {
            return null;
        }
        if (resource.getProtocol().equals("file")) {
            try {
                Path file = Path.of(resource.toURI());
                return Files.isRegularFile(file) ? found(file) : null;
            } catch (URISyntaxException e) {
                throw new IOException(e);
            }
        }
        URLConnection connection = resource.openConnection();
        boolean isFolder =
                connection instanceof JarURLConnection jar && jar.getJarEntry().isDirectory();
        return isFolder ? null : new Found(resource.toString(), "", connection::getInputStream);
    }

    private static @Nullable Found found(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        String version = attributes.lastModifiedTime() + " " + attributes.size();
        return attributes.size() > MAX_FILE_BYTES
                ? null
                : new Found(file.toRealPath().toString(), version, () -> Files.newInputStream(file));
    }
}
