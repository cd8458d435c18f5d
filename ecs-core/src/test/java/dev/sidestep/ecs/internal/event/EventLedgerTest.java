package dev.sidestep.ecs.internal.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.ecs.EventType;
import dev.sidestep.ecs.Game;
import dev.sidestep.ecs.SavedState;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.event.EventLedger.Status;
import dev.sidestep.ecs.internal.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventLedgerTest {
    private record Key(long tick, long source) {}

    private static final EventType BANG = EventType.of("bang");
    private static final Game GAME = Game.builder().events(BANG).build();

    private final Schema schema = Internals.of(GAME);
    private final EventLog log = new EventLog(schema);
    private final List<String> told = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"20, 1", "1000, 1", "1000, 3"})
    void anEventCostsAFewLookUpsHoweverManyAreRemembered(int eventsPerTick, int runsOfEachTick) {
        Simulation simulation = Simulation.create(GAME);
        long[] delivered = {0};
        simulation.addEventListener(event -> delivered[0]++);
        long source = simulation.spawn();
        SavedState before = simulation.save();
        int ticks = 600;

        for (int tick = 0; tick < ticks; tick++) {
            simulation.save(before);
            for (int run = 0; run < runsOfEachTick; run++) {
                simulation.restore(before);
                for (int i = 0; i < eventsPerTick; i++) {
                    simulation.emit(BANG, source);
                }
                simulation.step();
            }
        }

        EventLedger ledger = Internals.of(simulation).ledger();
        assertThat(delivered[0]).isEqualTo((long) ticks * eventsPerTick);
        assertThat(ledger.size()).isEqualTo(129 * eventsPerTick);
        assertThat(ledger.history().visits()).isBetween(delivered[0], 8L * runsOfEachTick * delivered[0]);
    }

    @Test
    void itTellsWhatAPlainMapWouldWhenTicksComeInAnyOrder() {
        EventLedger ledger = new EventLedger(schema, this::note);
        Map<Key, Boolean> confirmed = new LinkedHashMap<>();
        List<String> expected = new ArrayList<>();
        Random random = new Random(1);

        for (int step = 0; step < 20_000; step++) {
            Key key = new Key(step % 7000 / 20 + random.nextInt(step % 2000 < 1000 ? 1 : 12), 1 + random.nextInt(30));
            log.clear();
            log.add(0, key.source, 0);
            switch (random.nextInt(3)) {
                case 0 -> {
                    ledger.deliverOnce(Status.PREDICTED, key.tick, log, 0);
                    if (confirmed.putIfAbsent(key, false) == null) {
                        expected.add("PREDICTED " + key);
                    }
                }
                case 1 -> {
                    ledger.confirm(key.tick, log, 0);
                    Boolean before = confirmed.put(key, true);
                    if (before == null || !before) {
                        expected.add((before == null ? "HAPPENED " : "CONFIRMED ") + key);
                    }
                }
                default -> {
                    long last = key.tick - 12;
                    ledger.settleThrough(last);
                    confirmed.forEach((old, isConfirmed) -> {
                        if (old.tick <= last && !isConfirmed) {
                            expected.add("WITHDRAWN " + old);
                        }
                    });
                    confirmed.keySet().removeIf(old -> old.tick <= last);
                }
            }
            assertThat(ledger.size()).isEqualTo(confirmed.size());
        }

        assertThat(told).isEqualTo(expected);
    }

    @Test
    void aSinkThatThrowsOnAWithdrawalHearsEachOnceAndTheRestAreKept() {
        EventLedger ledger = new EventLedger(schema, (news, tick, events, index) -> {
            if (news == Status.WITHDRAWN) {
                note(news, tick, events, index);
                throw new IllegalStateException("tick " + tick);
            }
        });
        log.add(0, 1, 0);
        for (long tick = 1; tick <= 3; tick++) {
            ledger.deliverOnce(Status.PREDICTED, tick, log, 0);
        }

        assertThatThrownBy(() -> ledger.settleThrough(2)).hasMessage("tick 1");
        ledger.settleThrough(2);

        assertThat(told).containsExactly("WITHDRAWN " + new Key(1, 1), "WITHDRAWN " + new Key(2, 1));
        assertThat(ledger.size()).isOne();
    }

    private void note(Status news, long tick, EventLog events, int index) {
        told.add(news + " " + new Key(tick, events.source(index)));
    }
}
