package dev.sidestep.netcode.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidestep.ecs.internal.io.FileErrors;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Set;

/**
 * The secret that a game's backend shares with its servers. Whoever holds it can mint a {@link ConnectToken}, so it
 * never goes to a client. Immutable; {@link #toString} hides it.
 */
public final class ServerKey {
    private static final String KIND = "key";
    private static final int BYTES = 32;

    private final byte[] secret;

    private ServerKey(byte[] secret) {
        this.secret = SecretText.checkedCopy(KIND, secret, BYTES, BYTES);
    }

    /** Makes a new key from the system's secure random source. */
    public static ServerKey generate() {
        byte[] secret = new byte[BYTES];
        new SecureRandom().nextBytes(secret);
        return new ServerKey(secret);
    }

    /**
     * Takes a key from a secret store.
     *
     * @throws IllegalArgumentException unless there are 32 bytes
     */
    public static ServerKey fromBytes(byte[] secret) {
        return new ServerKey(secret);
    }

    /**
     * Reads a file made by {@link #write} as UTF-8, ignoring a byte order mark and white space.
     *
     * @throws IOException with one line that names the file and the cause
     */
    public static ServerKey read(Path file) throws IOException {
        try (Reader in = Files.newBufferedReader(file)) {
            CharBuffer text = CharBuffer.allocate(SecretText.MAX_CHARS + 1);
            while (text.hasRemaining() && in.read(text) >= 0) {
                // A pipe may give the text in parts.
            }
            return new ServerKey(SecretText.parse(KIND, text.flip().toString()));
        } catch (IOException | IllegalArgumentException e) {
            throw failure("read", file, e);
        }
    }

    /**
     * Writes a new file of one line, which only its owner can read where the file system has POSIX permissions.
     *
     * @throws IOException with one line that names the file and the cause; an existing file is never overwritten
     */
    public void write(Path file) throws IOException {
        FileAttribute<?>[] ownerOnly =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        ByteBuffer line = UTF_8.encode(SecretText.format(KIND, secret) + "\n");
        try (FileChannel out =
                FileChannel.open(file, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), ownerOnly)) {
            while (line.hasRemaining()) {
                out.write(line);
            }
            out.force(true);
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    /** A copy of the 32 secret bytes. */
    public byte[] toBytes() {
        return secret.clone();
    }

    @Override
    public String toString() {
        return "ServerKey[hidden]";
    }

    private static IOException failure(String verb, Path file, Exception cause) {
        if (SecretText.appearsIn(KIND, file.toString())) {
            // Without the cause, which would repeat the key.
            return new IOException("cannot " + verb + " key file: a key was given in place of the file's name");
        }
        return new IOException("cannot " + verb + " key file " + file + ": " + FileErrors.describe(cause), cause);
    }
}
