package dev.sidestep.netcode.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherState;
import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class NoiseHandshakeTest {
    private final byte[] buffer = new byte[1024];

    @Property(seed = "21", tries = 30, edgeCases = EdgeCasesMode.NONE)
    void initiatesToNoiseJava(
            @ForAll boolean keyed,
            @ForAll @Size(32) byte[] psk,
            @ForAll @Size(32) byte[] privateKey,
            @ForAll byte[] prologue,
            @ForAll byte[] payload)
            throws Exception {
        NoiseHandshake ours = new NoiseHandshake(prologue, keyed ? psk : null, privateKey.clone());
        HandshakeState theirs = reference(HandshakeState.RESPONDER, prologue, keyed ? psk : null);

        assertThat(read(theirs, ours.writeRequest(payload))).isEqualTo(payload);
        assertThat(ours.readResponse(write(theirs, payload))).isEqualTo(payload);
        CipherStatePair pair = theirs.split();
        assertSameKeys(ours.split(), pair.getReceiver(), pair.getSender());
    }

    @Property(seed = "22", tries = 30, edgeCases = EdgeCasesMode.NONE)
    void respondsToNoiseJava(
            @ForAll boolean keyed,
            @ForAll @Size(32) byte[] psk,
            @ForAll @Size(32) byte[] privateKey,
            @ForAll byte[] prologue,
            @ForAll byte[] payload)
            throws Exception {
        NoiseHandshake ours = new NoiseHandshake(prologue, keyed ? psk : null, privateKey.clone());
        HandshakeState theirs = reference(HandshakeState.INITIATOR, prologue, keyed ? psk : null);

        assertThat(ours.readRequest(write(theirs, payload))).isEqualTo(payload);
        assertThat(read(theirs, ours.writeResponse(payload))).isEqualTo(payload);
        CipherStatePair pair = theirs.split();
        assertSameKeys(ours.split(), pair.getSender(), pair.getReceiver());
    }

    @Property(seed = "23", tries = 50)
    void aForgedResponseDoesNotSpoilTheTrueOne(@ForAll @Size(max = 100) byte[] forged, @ForAll @Size(32) byte[] key) {
        NoiseHandshake initiator = new NoiseHandshake(new byte[0], key, key.clone());
        NoiseHandshake responder = new NoiseHandshake(new byte[0], key, new byte[32]);
        responder.readRequest(initiator.writeRequest(new byte[0]));

        assertThat(new NoiseHandshake(new byte[0], key, new byte[32]).readRequest(forged))
                .isNull();
        assertThat(initiator.readResponse(forged)).isNull();
        assertThat(initiator.readResponse(responder.writeResponse(new byte[] {7})))
                .containsExactly(7);
    }

    @Test
    void refusesAPublicKeyOfSmallOrder() {
        NoiseHandshake responder = new NoiseHandshake(new byte[0], null, new byte[32]);
        assertThat(responder.readRequest(new byte[32])).isEmpty();
        assertThat(responder.writeResponse(new byte[0])).isNull();
    }

    /**
     * noise-java predates the psk0 modifier. Its {@code NoisePSK_NN} takes the same steps under another name,
     * and the name is only the starting value of the hash and the chaining key, so those two are replaced.
     */
    private static HandshakeState reference(int role, byte[] prologue, byte[] psk) throws Exception {
        HandshakeState state =
                new HandshakeState((psk == null ? "Noise" : "NoisePSK") + "_NN_25519_AESGCM_SHA256", role);
        if (psk != null) {
            byte[] name = "Noise_NNpsk0_25519_AESGCM_SHA256".getBytes(US_ASCII);
            Object symmetric = field(state, "symmetric");
            System.arraycopy(name, 0, (byte[]) field(symmetric, "h"), 0, 32);
            System.arraycopy(name, 0, (byte[]) field(symmetric, "ck"), 0, 32);
            state.setPreSharedKey(psk, 0, psk.length);
        }
        state.setPrologue(prologue, 0, prologue.length);
        state.getFixedEphemeralKey()
                .setPrivateKey(new Sha256().update(prologue, 0, prologue.length).finish(new byte[Sha256.BYTES]), 0);
        state.start();
        return state;
    }

    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        var field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    private byte[] write(HandshakeState state, byte[] payload) throws GeneralSecurityException {
        return Arrays.copyOf(buffer, state.writeMessage(buffer, 0, payload, 0, payload.length));
    }

    private byte[] read(HandshakeState state, byte[] message) throws GeneralSecurityException {
        return Arrays.copyOf(buffer, state.readMessage(message, 0, message.length, buffer, 0));
    }

    private void assertSameKeys(byte[][] secrets, CipherState... ciphers) throws GeneralSecurityException {
        byte[] probe = {1, 2, 3};
        for (int i = 0; i < 2; i++) {
            int length = ciphers[i].encryptWithAd(null, probe, 0, buffer, 0, probe.length);
            assertThat(Aes.decrypt(secrets[i], new byte[0], Arrays.copyOf(buffer, length)))
                    .isEqualTo(probe);
        }
    }
}
