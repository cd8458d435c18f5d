package dev.sidestep.netcode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidestep.netcode.transport.Transport;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Plays a script of packets to a fresh server or client. A seed is what the other side said in a real match; all entropy
 * is seeded, so the same handshake and the same match come about again.
 *
 * <p>A script is a byte of {@link Options}, and then entries with a mark between them, which unlike a length survives
 * insertions. An entry is a byte that says how long to wait, and a packet.
 */
record PacketTarget(Function<Options, Side> victim, boolean authenticated) implements Fuzz.Target {
    static final long STEP_NS = 16_000_000;

    private static final String MARK = "\r~~\n";
    private static final int MAX_STEPS = 400;
    private static final int STEPS_BITS = 0x0F;
    private static final int STALL_BIT = 0x80;
    private static final long STALL_NS = 1_500_000_000;

    /** What the first byte of a script chooses. */
    record Options(boolean keyed, boolean simulatesRemotes, boolean authenticated) {
        static Options of(int bits, boolean authenticated) {
            return new Options((bits & 1) != 0, (bits & 2) != 0, authenticated);
        }
    }

    /** A real server or client, and the other end of its link. */
    interface Side {
        Impostor impostor();

        void poll(long nowNs);

        /** Checks what must hold after any script, and tells whether a match came about. */
        boolean finish();
    }

    @Override
    public List<byte[]> seeds() {
        int longSteps = authenticated ? 90 : 30;
        return List.of(record(0, 24), record(1, 24), record(2, 24), record(0, longSteps), record(2, longSteps));
    }

    @Override
    public boolean accepts(byte[] script) {
        if (script.length == 0) {
            return false;
        }
        Side side = victim.apply(Options.of(script[0], authenticated));
        long nowNs = 0;
        int steps = 0;
        for (String entry : new String(script, 1, script.length - 1, ISO_8859_1).split(MARK, -1)) {
            byte[] bytes = entry.getBytes(ISO_8859_1);
            if (bytes.length == 0) {
                continue;
            }
            nowNs += (bytes[0] & STALL_BIT) == 0 ? 0 : STALL_NS;
            for (int wait = bytes[0] & STEPS_BITS; wait > 0 && steps < MAX_STEPS; wait--, steps++) {
                nowNs += STEP_NS;
                step(side, nowNs);
            }
            int end = Math.min(bytes.length, 1 + Transport.MAX_PACKET_BYTES);
            side.impostor().say(Arrays.copyOfRange(bytes, 1, end), nowNs);
        }
        for (int i = 0; i < 8; i++) {
            nowNs += STEP_NS;
            step(side, nowNs);
        }
        return side.finish();
    }

    private static List<byte[]> step(Side side, long nowNs) {
        side.poll(nowNs);
        return side.impostor().listen(nowNs);
    }

    private byte[] record(int optionBits, int steps) {
        Options options = Options.of(optionBits, authenticated);
        Side listener = victim.apply(options);
        Side speaker = listener instanceof FuzzedServer ? new FuzzedClient(options) : new FuzzedServer(options);
        ByteArrayOutputStream script = new ByteArrayOutputStream();
        script.write(optionBits);
        int waited = 0;
        for (long nowNs = STEP_NS; nowNs <= steps * STEP_NS; nowNs += STEP_NS) {
            waited++;
            List<byte[]> answers = step(listener, nowNs);
            for (byte[] packet : step(speaker, nowNs)) {
                listener.impostor().say(packet, nowNs);
                script.write(waited);
                script.writeBytes(packet);
                script.writeBytes(MARK.getBytes(ISO_8859_1));
                waited = 0;
            }
            for (byte[] packet : answers) {
                speaker.impostor().say(packet, nowNs);
            }
        }
        return script.toByteArray();
    }
}
