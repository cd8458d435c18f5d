package dev.sidestep.demo.game;

import dev.sidestep.demo.game.Messages.Standing;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names, the scores and the latest kills and chat, as the arena's messages tell them to a client or a replay. */
public final class Scoreboard {
    /** The most players that are listed. Any more are left out. */
    public static final int MAX_PLAYERS = 4096;

    /** The most lines in the {@link #feed}. The oldest makes room. */
    public static final int MAX_FEED_LINES = 32;

    private static final Comparator<Standing> BEST_FIRST = Comparator.comparingInt(Standing::frags)
            .reversed()
            .thenComparingInt(Standing::deaths)
            .thenComparingLong(Standing::entity);

    /**
     * A kill or a line of chat, ready to show.
     *
     * @param time what {@link #accept} was given with it
     */
    public record FeedLine(String text, boolean isChat, long time) {}

    private final Map<Long, Standing> players = new HashMap<>();
    private final Deque<FeedLine> feed = new ArrayDeque<>();

    /** Takes in a message from the arena, at a time on any clock of the caller's. Other messages are ignored. */
    public void accept(Record message, long time) {
        if (message instanceof Messages.Scores scores) {
            scores.standings().forEach(this::put);
        } else if (message instanceof Messages.Left left) {
            players.remove(left.entity());
        } else if (message instanceof Messages.Frag frag) {
            add(new FeedLine(nameOf(frag.shooter()) + " fragged " + nameOf(frag.victim()), false, time));
        } else if (message instanceof Messages.Chat chat) {
            add(new FeedLine(nameOf(chat.speaker()) + ": " + chat.text(), true, time));
        }
    }

    /** A player's name, or {@link Messages#NO_NAME} for one who is not listed. */
    public String nameOf(long entity) {
        Standing standing = players.get(entity);
        return standing == null ? Messages.NO_NAME : standing.name();
    }

    /** A copy of the list of players, best first. */
    public List<Standing> standings() {
        return players.values().stream().sorted(BEST_FIRST).toList();
    }

    /** A copy of the latest kills and chat, oldest first. */
    public List<FeedLine> feed() {
        return List.copyOf(feed);
    }

    /** Forgets everything. */
    public void clear() {
        players.clear();
        feed.clear();
    }

    private void put(Standing standing) {
        if (players.size() < MAX_PLAYERS || players.containsKey(standing.entity())) {
            players.put(standing.entity(), standing);
        }
    }

    private void add(FeedLine line) {
        if (feed.size() == MAX_FEED_LINES) {
            feed.removeFirst();
        }
        feed.addLast(line);
    }
}
