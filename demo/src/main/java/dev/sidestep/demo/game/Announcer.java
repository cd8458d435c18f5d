package dev.sidestep.demo.game;

import dev.sidestep.demo.game.Messages.Standing;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.Connection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the players' names on the server, and tells the arena of arrivals, kills and chat. */
final class Announcer {
    /** A client may send this many messages at once, and then one a second. Any more are dropped. */
    static final int BURST_MESSAGES = 4;

    private static final class Entry {
        final String name;
        long quietAtTick;

        Entry(String name) {
            this.name = name;
        }
    }

    private final Instagib instagib;
    private final Map<Long, Entry> entries = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();

    Announcer(Instagib instagib) {
        this.instagib = instagib;
    }

    void introduce(Cell cell, long player, String wantedName) {
        String name = wantedName;
        for (int number = 2; !names.add(name); number++) {
            String suffix = " " + number;
            name = PlainText.of(wantedName, Messages.MAX_NAME_LENGTH - suffix.length()) + suffix;
        }
        entries.put(player, new Entry(name));
        cell.broadcast(scores(cell, Stream.of(player)));
    }

    void seeOff(Cell cell, long player) {
        Entry entry = entries.remove(player);
        if (entry != null) {
            names.remove(entry.name);
            cell.broadcast(new Messages.Left(player));
        }
    }

    void reportKill(Cell cell, long shooter, long victim) {
        if (entries.containsKey(shooter) || entries.containsKey(victim)) {
            cell.broadcast(new Messages.Frag(shooter, victim));
            cell.broadcast(scores(cell, Stream.of(shooter, victim)));
        }
    }

    void hear(Cell cell, Connection member, Record message) {
        Entry entry = entries.get(member.avatar());
        if (entry == null || !mayTalk(entry, cell.simulation().tick())) {
            return;
        }
        if (message instanceof Messages.ScoresWanted) {
            member.send(scores(cell, entries.keySet().stream()));
        } else if (message instanceof Messages.Say say && !say.text().isEmpty()) {
            cell.broadcast(new Messages.Chat(member.avatar(), say.text()));
        }
    }

    /** Each message takes a second to die down. */
    private boolean mayTalk(Entry entry, long tick) {
        long second = instagib.game().tickRateHz();
        long quietAtTick = Math.max(entry.quietAtTick, tick) + second;
        if (quietAtTick > tick + BURST_MESSAGES * second) {
            return false;
        }
        entry.quietAtTick = quietAtTick;
        return true;
    }

    private Messages.Scores scores(Cell cell, Stream<Long> players) {
        return new Messages.Scores(players.filter(entries::containsKey)
                .limit(Scoreboard.MAX_PLAYERS)
                .map(player -> standing(cell.simulation(), player))
                .toList());
    }

    private Standing standing(Simulation simulation, long player) {
        String name = Objects.requireNonNull(entries.get(player)).name;
        return instagib.hasWeapons()
                ? new Standing(player, name, simulation.get(player, Score.FRAGS), simulation.get(player, Score.DEATHS))
                : new Standing(player, name, 0, 0);
    }
}
