package dev.sidestep.bench.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.sidestep.ecs.Field;
import dev.sidestep.ecs.internal.Internals;
import dev.sidestep.ecs.internal.schema.FieldSpec;
import dev.sidestep.ecs.internal.schema.Schema;
import dev.sidestep.movement.component.Dodge;
import dev.sidestep.movement.component.Movement;
import java.util.Arrays;
import java.util.List;

/**
 * Kryo on the same quantised fields, which it too quantises once a snapshot. It sends whole states and not the owner's, keeps
 * no history and needs no acknowledgements, all of which is less work.
 */
final class KryoDelivery implements Delivery {
    static final List<Field> FIELDS =
            List.of(Movement.X, Movement.Y, Movement.Z, Movement.YAW, Movement.PITCH, Dodge.STATE);

    /** One player, in steps of each field's precision. */
    public static final class State {
        public int player;
        public int x;
        public int y;
        public int z;
        public int yaw;
        public int pitch;
        public int dodge;
    }

    private final ArenaFilm film;
    private final boolean byHand;
    private final Schema schema;
    private final int[] lanes;
    private final Kryo kryo = new Kryo();
    private final Output[] packets = new Output[ArenaFilm.PLAYERS];
    private final Output shared = new Output(4096);
    private final int[] starts = new int[ArenaFilm.PLAYERS + 1];
    private final Input input = new Input();
    private final State[] states = new State[ArenaFilm.PLAYERS];
    private final State[][] decoded = new State[ArenaFilm.PLAYERS][ArenaFilm.PLAYERS];
    private final Serializer<?> serializer;
    private int readingClient;
    private long bytes;
    private long updates;

    /** @param byHand whether to encode each state once for all clients, with a serializer that reads into kept objects */
    KryoDelivery(ArenaFilm film, boolean byHand) {
        this.film = film;
        this.byHand = byHand;
        schema = Internals.of(film.game);
        lanes = FIELDS.stream()
                .mapToInt(field -> schema.lane(Internals.of(field)))
                .toArray();
        Arrays.setAll(packets, unused -> new Output(4096));
        Arrays.setAll(states, unused -> new State());
        for (State[] ofClient : decoded) {
            Arrays.setAll(ofClient, unused -> new State());
        }
        serializer = (byHand ? kryo.register(State.class, new ByHand()) : kryo.register(State.class)).getSerializer();
    }

    @Override
    public void deliverSnapshots(SplitTimer timer) {
        for (int tick = 0; tick < ArenaFilm.TICKS_PER_SNAPSHOT; tick++) {
            film.showNextTick();
        }
        timer.start();
        encode();
        timer.endServerTurn();
        decode();
        timer.endClientTurn();
    }

    private void encode() {
        for (int player = 0; player < states.length; player++) {
            State state = states[player];
            state.player = player;
            state.x = steps(0, player);
            state.y = steps(1, player);
            state.z = steps(2, player);
            state.yaw = steps(3, player);
            state.pitch = steps(4, player);
            state.dodge = steps(5, player);
        }
        if (byHand) {
            encodeOnce();
        }
        for (int client = 0; client < states.length; client++) {
            packets[client].reset();
            if (byHand) {
                copyOthers(client, packets[client]);
            } else {
                writeOthers(client, packets[client]);
            }
        }
    }

    private void decode() {
        for (readingClient = 0; readingClient < states.length; readingClient++) {
            Output output = packets[readingClient];
            input.setBuffer(output.getBuffer(), 0, output.position());
            for (int i = 1; i < states.length; i++) {
                State state = kryo.readObject(input, State.class, serializer);
                decoded[readingClient][state.player] = state;
            }
            bytes += output.position();
            updates += states.length - 1;
        }
    }

    private void writeOthers(int client, Output output) {
        for (int player = 0; player < states.length; player++) {
            if (player != client) {
                kryo.writeObject(output, states[player], serializer);
            }
        }
    }

    private void encodeOnce() {
        shared.reset();
        for (int player = 0; player < states.length; player++) {
            kryo.writeObject(shared, states[player], serializer);
            starts[player + 1] = shared.position();
        }
    }

    private void copyOthers(int client, Output output) {
        int ownEnd = starts[client + 1];
        output.writeBytes(shared.getBuffer(), 0, starts[client]);
        output.writeBytes(shared.getBuffer(), ownEnd, shared.position() - ownEnd);
    }

    private int steps(int field, int row) {
        FieldSpec spec = schema.field(lanes[field]);
        return spec.quantise(Internals.of(film.simulation).table().column(lanes[field])[row]) >> spec.droppedBits();
    }

    @Override
    public int received(int client, int player, int lane) {
        State state = decoded[client][player];
        int[] steps = {state.x, state.y, state.z, state.yaw, state.pitch, state.dodge};
        return steps[Arrays.stream(lanes).boxed().toList().indexOf(lane)]
                << schema.field(lane).droppedBits();
    }

    @Override
    public int ticksBehind(int client) {
        return 0;
    }

    @Override
    public double bitsPerUpdate() {
        return (double) bytes * Byte.SIZE / updates;
    }

    private final class ByHand extends Serializer<State> {
        @Override
        public void write(Kryo unused, Output out, State state) {
            out.writeVarInt(state.player, true);
            out.writeVarInt(state.x, false);
            out.writeVarInt(state.y, false);
            out.writeVarInt(state.z, false);
            out.writeShort(state.yaw);
            out.writeByte(state.pitch);
            out.writeByte(state.dodge);
        }

        @Override
        public State read(Kryo unused, Input in, Class<? extends State> type) {
            int player = in.readVarInt(true);
            State state = decoded[readingClient][player];
            state.player = player;
            state.x = in.readVarInt(false);
            state.y = in.readVarInt(false);
            state.z = in.readVarInt(false);
            state.yaw = in.readShort();
            state.pitch = in.readByte();
            state.dodge = in.readByte();
            return state;
        }
    }
}
