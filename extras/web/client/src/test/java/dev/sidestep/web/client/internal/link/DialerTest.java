package dev.sidestep.web.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DialerTest {
    private static final long STEP_NS = 10_000_000;

    private final List<FakeLink> links = new ArrayList<>();
    private final List<Consumer<List<Route>>> answers = new ArrayList<>();
    private final List<Consumer<String>> refusals = new ArrayList<>();
    private final Route webTransport = new Route(true, listener -> new FakeLink(true, listener));
    private final Route webSocket = new Route(false, listener -> new FakeLink(false, listener));
    private final Dialer dialer = new Dialer((found, failed) -> {
        answers.add(found);
        refusals.add(failed);
    });
    private long nowNs;

    private final class FakeLink implements Link {
        final boolean isWebTransport;
        final Listener listener;
        boolean isClosed;

        FakeLink(boolean isWebTransport, Listener listener) {
            this.isWebTransport = isWebTransport;
            this.listener = listener;
            links.add(this);
        }

        @Override
        public boolean send(byte[] packet) {
            return true;
        }

        @Override
        public void close() {
            isClosed = true;
        }

        void work() {
            listener.opened();
            listener.received(new byte[] {7});
        }
    }

    @Test
    void webTransportIsKeptWhenItWorks() {
        answer();
        assertThat(dialer.send(new byte[1])).isFalse();
        links.get(0).work();

        assertThat(dialer.send(new byte[1])).isTrue();
        assertThat(dialer.poll(nowNs)).containsExactly(7);
        pass(Dialer.FALL_BACK_NS + STEP_NS);
        assertThat(links).hasSize(1);
        assertThat(dialer.lastWorking()).isEqualTo(webTransport);
    }

    @Test
    void blockedUdpFallsBackAndALateAnswerIsIgnored() {
        answer();
        pass(Dialer.FALL_BACK_NS + STEP_NS);
        links.get(0).work();
        links.get(0).listener.broke();

        assertThat(dialer.poll(nowNs)).isNull();
        assertThat(links).extracting(link -> link.isClosed).containsExactly(true, false);
        links.get(1).work();
        assertThat(dialer.lastWorking()).isEqualTo(webSocket);
    }

    @Test
    void aSessionThatOpensButCarriesNothingFallsBack() {
        answer();
        links.get(0).listener.opened();
        pass(Dialer.FALL_BACK_NS + STEP_NS);

        assertThat(links).extracting(link -> link.isWebTransport).containsExactly(true, false);
    }

    @Test
    void aRouteThatThrowsFallsBack() {
        answers.get(0)
                .accept(List.of(
                        new Route(true, listener -> {
                            throw new IllegalStateException();
                        }),
                        webSocket));

        assertThat(links).extracting(link -> link.isWebTransport).containsExactly(false);
    }

    @Test
    void itGivesUpWithAReasonIfNothingHasEverWorked() {
        answer();
        links.get(0).listener.broke();
        links.get(1).listener.broke();

        assertThat(dialer.isOpen()).isFalse();
        assertThat(dialer.failure()).contains("no connection to it could be made");
    }

    @Test
    void aRefusalIsPassedOn() {
        refusals.get(0).accept("the server is full");

        assertThat(dialer.failure()).isEqualTo("the server is full");
    }

    @Test
    void aLinkThatBreaksOrFallsSilentIsDialledUntilOneWorks() {
        answer();
        links.get(0).work();
        links.get(0).listener.broke();
        pass(Dialer.REDIAL_NS + STEP_NS);
        refusals.get(1).accept("the network is down");
        pass(Dialer.REDIAL_NS + STEP_NS);
        answer();
        links.get(1).work();
        pass(Dialer.SILENCE_NS + Dialer.REDIAL_NS + 2 * STEP_NS);
        answer();

        assertThat(dialer.isOpen()).isTrue();
        assertThat(links).extracting(link -> link.isClosed).containsExactly(true, true, false);
    }

    @Test
    void aPageThatStoodStillKeepsItsLinkAndTheNewestPackets() {
        answer();
        links.get(0).work();
        for (int i = 0; i < Dialer.MAX_WAITING_PACKETS; i++) {
            links.get(0).listener.received(new byte[] {(byte) i});
        }

        assertThat(dialer.poll(60_000_000_000L)).containsExactly(0);
        assertThat(links.get(0).isClosed).isFalse();
    }

    @Test
    void aSlowAnswerStillCountsAndItsRepeatOpensNoSecondLink() {
        pass(Dialer.SILENCE_NS + STEP_NS);
        answers.forEach(answer -> answer.accept(List.of(webTransport, webSocket)));

        assertThat(answers).hasSize(2);
        assertThat(links).hasSize(1);
    }

    @Test
    void aClientThatHasEndedIsNotDialledFor() {
        answer();
        dialer.send(new byte[1]);
        links.get(0).work();
        for (; nowNs < 5 * Dialer.SILENCE_NS; nowNs += STEP_NS) {
            dialer.poll(nowNs);
        }

        assertThat(links.get(0).isClosed).isTrue();
        assertThat(answers).hasSize(1);
    }

    @Test
    void nothingOpensAfterClosing() {
        dialer.close();
        answer();
        pass(2 * Dialer.SILENCE_NS);

        assertThat(links).isEmpty();
        assertThat(answers).hasSize(1);
    }

    private void answer() {
        answers.get(answers.size() - 1).accept(List.of(webTransport, webSocket));
    }

    private void pass(long durationNs) {
        for (long endNs = nowNs + durationNs; nowNs < endNs; ) {
            nowNs += STEP_NS;
            dialer.send(new byte[1]);
            dialer.poll(nowNs);
        }
    }
}
