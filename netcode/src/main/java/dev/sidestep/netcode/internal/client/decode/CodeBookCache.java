package dev.sidestep.netcode.internal.client.decode;

import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.netcode.internal.codec.CodeBook;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The last few code books that the server has sent. */
final class CodeBookCache {
    private final CodeBook[] books = new CodeBook[1 << CodeBook.CACHE_BITS];

    /** The snapshot that brought each book. A snapshot older than that refers to a book which has been replaced. */
    private final long[] snapshots = new long[books.length];

    private CodeBook incoming;
    private int place;
    private boolean hasIncoming;

    CodeBookCache(Schema schema) {
        Arrays.setAll(books, unused -> new CodeBook(schema));
        Arrays.fill(snapshots, Replica.NO_SNAPSHOT);
        incoming = new CodeBook(schema);
    }

    /** The book that a snapshot names or spells out, or null if it is not here. */
    @Nullable
    CodeBook read(BitReader in, long snapshot) {
        place = in.readInt(CodeBook.CACHE_BITS);
        hasIncoming = in.readFlag();
        if (hasIncoming) {
            incoming.read(in);
            return incoming;
        }
        return snapshots[place] == Replica.NO_SNAPSHOT || snapshots[place] > snapshot ? null : books[place];
    }

    /** Keeps the book of the snapshot that was read last, now that it has proved sound. */
    void keep(long snapshot) {
        if (hasIncoming && snapshot > snapshots[place]) {
            CodeBook replaced = books[place];
            books[place] = incoming;
            snapshots[place] = snapshot;
            incoming = replaced;
        }
    }
}
