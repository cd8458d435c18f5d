package dev.sidestep.netcode.internal.client;

import dev.sidestep.ecs.internal.Schema;
import dev.sidestep.netcode.internal.snapshot.CodeBook;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The last few code books that the server has sent. */
final class BookShelf {
    private final CodeBook[] books = new CodeBook[1 << CodeBook.SHELF_BITS];

    /** The frame that brought each book. An older snapshot that names its place means an earlier one. */
    private final long[] frames = new long[books.length];

    private CodeBook incoming;
    private int place;
    private boolean hasIncoming;

    BookShelf(Schema schema) {
        Arrays.setAll(books, unused -> new CodeBook(schema));
        Arrays.fill(frames, Replica.NO_FRAME);
        incoming = new CodeBook(schema);
    }

    /** The book that a snapshot names or spells out, or null if it is not here. */
    @Nullable
    CodeBook read(BitReader in, long frame) {
        place = in.readInt(CodeBook.SHELF_BITS);
        hasIncoming = in.readFlag();
        if (hasIncoming) {
            incoming.read(in);
            return incoming;
        }
        return frames[place] == Replica.NO_FRAME || frames[place] > frame ? null : books[place];
    }

    /** Keeps the book of the snapshot that was read last, now that it has proved sound. */
    void keep(long frame) {
        if (hasIncoming && frame > frames[place]) {
            CodeBook replaced = books[place];
            books[place] = incoming;
            frames[place] = frame;
            incoming = replaced;
        }
    }
}
