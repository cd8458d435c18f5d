package dev.sidestep.netcode;

import static dev.sidestep.netcode.Stepper.roundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.ecs.Fixed;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.Stepper.PuckHandler;
import dev.sidestep.netcode.internal.message.RecordCodec;
import dev.sidestep.netcode.internal.session.Session;
import dev.sidestep.netcode.internal.wire.BitWriter;
import dev.sidestep.netcode.status.Counter;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** What a client that holds valid keys can do to the server, and to an honest player, with any bytes it likes. */
class HostileClientTest {
    record Order(int count, String note, List<List<Integer>> lots) {
        Order {
            if (count < 0) {
                throw new IllegalArgumentException("a negative count");
            }
        }
    }

    record Ping(long number) {}

    private static final MessageTypes TYPES =
            MessageTypes.builder().reliable(Order.class).unreliable(Ping.class).build();

    private final List<Record> heard = new ArrayList<>();
    private long undisturbedHash;

    private Stepper newStepper() {
        return new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.messages(TYPES),
                cell -> cell.handler(new PuckHandler() {
                    @Override
                    public void onMessage(Cell in, Connection member, Record message) {
                        heard.add(message);
                    }
                }));
    }

    private static Meddler meddler(Stepper stepper) {
        return Meddler.joined(stepper, client -> client.messages(TYPES));
    }

    private static byte[] mutate(byte[] original, SplittableRandom random) {
        byte[] payload = original.clone();
        int at = random.nextInt(payload.length);
        switch (random.nextInt(6)) {
            case 0 -> random.nextBytes(payload);
            case 1 -> payload = Arrays.copyOf(payload, at);
            case 2 -> payload = Arrays.copyOf(payload, random.nextInt(payload.length, Session.MAX_PAYLOAD_BYTES + 1));
            case 3 -> Arrays.fill(payload, at, payload.length, (byte) (random.nextBoolean() ? -1 : 0));
            default -> payload[at] ^= (byte) (1 << random.nextInt(8));
        }
        return payload;
    }

    /** Returns the honest player's predicted history, which is the server's too as long as it was never corrected. */
    private long playBeside(UnaryOperator<byte[]> mutation) {
        Stepper stepper = newStepper();
        Player honest =
                stepper.join(roundTrip(100), client -> client.messages(TYPES)).roam(1);
        Meddler hostile = meddler(stepper);
        long avatar = hostile.player.roam(2).avatar();
        hostile.upward = payload -> {
            for (int i = 0; i < 4; i++) {
                hostile.send(mutation.apply(payload));
            }
            return payload;
        };
        for (int i = 0; i < 150; i++) {
            hostile.player.client.send(i % 2 == 0 ? new Ping(i) : new Order(i, "note", List.of(List.of(i, -i))));
            stepper.runMillis(20);
            if (stepper.world().exists(avatar)) {
                assertThat(stepper.world().get(avatar, Pilot.SECRET)).isZero();
                assertThat(Math.abs(stepper.world().get(avatar, Puck.VX))).isLessThanOrEqualTo(Fixed.of(3.5));
                assertThat(Math.abs(stepper.world().get(avatar, Puck.X)))
                        .isLessThanOrEqualTo(Fixed.of(3.5 * stepper.world().tick()));
            }
        }
        assertThat(honest.corrections).isEmpty();
        assertThat(stepper.connectionOf(honest).count(Counter.INPUT_TICKS)).isGreaterThan(170);
        assertThat(stepper.connectionOf(honest).count(Counter.LATE_INPUTS)).isZero();
        assertThat(stepper.audit.checkedStates()).isPositive();
        assertThat(stepper.audit.mismatches()).isZero();
        return honest.predictedHash;
    }

    @Property(seed = "7", tries = 60, shrinking = ShrinkingMode.OFF)
    void mutatedPayloadsLeaveTheServerAndOtherPlayersUntouched(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        undisturbedHash = undisturbedHash == 0 ? playBeside(payload -> payload) : undisturbedHash;
        assertThat(playBeside(payload -> mutate(payload, random))).isEqualTo(undisturbedHash);
    }

    @Property(seed = "7", tries = 20, shrinking = ShrinkingMode.OFF)
    void aMutatedMessageIsRefusedOrElseValid(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RecordCodec<Order> codec = new RecordCodec<>(Order.class);
        byte[] body = codec.encode(new Order(5, "héllo", List.of(List.of(1, 2, 3), List.of())));
        List<Order> decoded = Stream.generate(() -> codec.decode(mutate(body, random)))
                .limit(300)
                .toList();
        assertThat(decoded)
                .containsNull()
                .allMatch(order -> order == null || order.equals(codec.decode(codec.encode(order))));
    }

    @Test
    void inputValuesAreClampedToTheirDeclaredRange() {
        Stepper stepper = newStepper();
        Meddler hostile = meddler(stepper);
        long avatar = hostile.player.avatar();
        for (int sign : new int[] {1, -1}) {
            hostile.forgeInput(field -> sign * 1_000_000, 0);
            stepper.runMillis(1000);
            assertThat(stepper.world().get(avatar, Pilot.PUSH_X)).isEqualTo(sign);
            assertThat(stepper.world().get(avatar, Pilot.HOP)).isEqualTo(Math.max(0, sign));
        }
    }

    /** A packet that holds only one segment of the reliable stream. */
    private static byte[] segment(long number, byte[] bytes) {
        BitWriter out = new BitWriter();
        out.write(0, 2 + 2 * Short.SIZE + 1);
        out.writeFlag(true);
        out.write(65_496 + number, Short.SIZE);
        out.writeBytes(bytes);
        out.write(0, 2);
        return out.toByteArray();
    }

    @Test
    void announcingAMessageAboveTheLimitEndsTheConnection() {
        Stepper stepper = newStepper();
        Meddler hostile = meddler(stepper);
        hostile.send(segment(1, new byte[] {1, 0, 1, 0}));
        stepper.runMillis(200);
        assertThat(hostile.disconnectedFor).isEqualTo(DisconnectReason.PROTOCOL_VIOLATION);
    }

    @Test
    void segmentsBeyondTheWindowAreNotStored() {
        Stepper stepper = newStepper();
        Meddler hostile = meddler(stepper);
        for (int number = 2; number < 1 + 128 + 100; number++) {
            hostile.send(segment(number, new byte[1000]));
        }
        stepper.runMillis(200);
        assertThat(hostile.connection().count(Counter.REJECTED_PACKETS)).isEqualTo(100);
    }

    @Test
    void aFloodOfMessagesReachesTheHandlerAtTheStatedRate() {
        Stepper stepper = newStepper();
        Meddler hostile = meddler(stepper);
        hostile.upward = payload -> {
            for (int i = 0; i < 6; i++) {
                hostile.send(payload);
            }
            return payload;
        };
        for (int i = 0; i < 500; i++) {
            for (int j = 0; j < 60; j++) {
                hostile.player.client.send(new Ping(j));
            }
            stepper.runMillis(20);
        }
        // Twice the pace of an honest client, at 32 bytes a message.
        int burst = 4096 + 64;
        assertThat(heard).hasSizeBetween(20_000, 10 * 2048 + burst);
    }
}
