package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.status.DisconnectReason;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A game that catches what its listener throws, and polls on, is told just what it would have been told. */
class ThrowingListenerTest {
    record Note(int number) {}

    private static final MessageTypes TYPES =
            MessageTypes.builder().reliable(Note.class).build();

    private static final class Oops extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private int caught;

    /** Runs on, and counts the polls that throw. */
    private void run(Stepper stepper, int millis) {
        for (int i = 0; i < millis / 2; i++) {
            stepper.nowNs += Stepper.STEP_NS;
            for (Player player : stepper.players) {
                poll(() -> player.client.poll(stepper.nowNs));
            }
            poll(() -> stepper.server.poll(stepper.nowNs));
        }
    }

    private void poll(Runnable call) {
        try {
            call.run();
        } catch (Oops expected) {
            caught++;
        }
    }

    /** Every call that a client's listener gets in a short match, if it throws at the end of each call of one method. */
    private List<String> calls(String throwingMethod) {
        List<String> calls = new ArrayList<>();
        Stepper stepper = new Stepper(1, Pucks.builder().build(), server -> server.messages(TYPES), cell -> {});
        stepper.join(roundTrip(40), client -> client.messages(TYPES)).roam(1);
        ClientListener listener = (ClientListener) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ClientListener.class}, (proxy, method, arguments) -> {
                    calls.add(method.getName() + Arrays.asList(arguments).subList(1, arguments.length));
                    if (method.getName().equals(throwingMethod)) {
                        throw new Oops();
                    }
                    return null;
                });
        Player player =
                stepper.connect(roundTrip(100), client -> client.messages(TYPES).listener(listener));
        run(stepper, 1500);
        Connection connection = stepper.connectionOf(player);
        for (int round = 0; round < 4; round++) {
            IntStream.range(0, 5).mapToObj(Note::new).forEach(connection::send);
            long[] pucks =
                    LongStream.range(0, 3).map(i -> stepper.spawnPuck(0, 0)).toArray();
            player.client.controls().set(Pilot.HOP, true);
            player.client.controls().set(Pilot.FIRE, round % 2 == 0);
            run(stepper, 500);
            Arrays.stream(pucks).forEach(stepper.world()::markTeleported);
            stepper.world().set(connection.avatar(), Pilot.AIR_TICKS, 3);
            run(stepper, 500);
            Arrays.stream(pucks).forEach(stepper.world()::despawn);
        }
        connection.kick("");
        run(stepper, 200);
        return calls;
    }

    static Stream<String> methods() {
        return Arrays.stream(ClientListener.class.getDeclaredMethods()).map(method -> method.getName());
    }

    @ParameterizedTest
    @MethodSource("methods")
    void onAClient(String method) {
        List<String> undisturbed = calls("");
        assertThat(caught).isZero();

        assertThat(calls(method)).isEqualTo(undisturbed);
        assertThat(caught).isPositive();
    }

    @Test
    void onAServerEveryDepartureIsToldAndAFailedWelcomeAdmitsNobody() {
        List<String> told = new ArrayList<>();
        Stepper stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.listener(new ServerListener() {
                    @Override
                    public void onConnect(Connection connection) {
                        if (connection.clientId() == 2) {
                            throw new Oops();
                        }
                    }

                    @Override
                    public void onDisconnect(Connection connection, Disconnect why) {
                        told.add(connection.clientId() + " " + why.reason());
                        throw new Oops();
                    }
                }),
                cell -> {});
        IntStream.range(0, 3).forEach(i -> stepper.connect(roundTrip(0), client -> {}));
        run(stepper, 1010);
        assertThat(stepper.world().tick()).isEqualTo(60);

        assertThatThrownBy(stepper.server::close).isInstanceOf(Oops.class);
        assertThat(told).containsExactly("2 NO_CELL", "1 SHUTDOWN", "3 SHUTDOWN");
    }

    @Test
    void anErrorInALoaderEndsTheConnectionWithItsCause() {
        Stepper stepper = new Stepper(1);
        Player player = stepper.connect(
                roundTrip(0),
                client -> client.gameLoader(cell -> {
                    throw new ExceptionInInitializerError("no assets");
                }));
        stepper.runMillis(200);

        assertThat(player.disconnectedFor).isEqualTo(DisconnectReason.CLIENT_FAILED);
        assertThat(player.disconnectDetail).contains("no assets");
    }
}
