package dev.sidestep.netcode.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One side of {@code Noise_NN_25519_AESGCM_SHA256}, or of {@code NNpsk0} when there is a pre-shared key.
 *
 * <pre>
 * -&gt; [psk,] e
 * &lt;- e, ee
 * </pre>
 *
 * Both patterns use each cipher key for one payload, so the nonce is always zero.
 */
public final class NoiseHandshake {
    public static final int KEY_BYTES = Aes.KEY_BYTES;
    public static final int TAG_BYTES = Aes.GCM_TAG_BYTES;
    private static final byte[] EMPTY = {};

    private final boolean hasPsk;
    private final byte[] privateKey;
    private byte[] chainingKey;
    private byte[] hash;
    private byte @Nullable [] cipherKey;
    private byte[] remoteKey = EMPTY;

    /** Starts a handshake whose ephemeral key is {@code privateKey}: 32 bytes of entropy, used only here. */
    public NoiseHandshake(byte[] prologue, byte @Nullable [] psk, byte[] privateKey) {
        this.hasPsk = psk != null;
        this.privateKey = privateKey;
        String name = "Noise_" + (hasPsk ? "NNpsk0" : "NN") + "_25519_AESGCM_SHA256";
        hash = Arrays.copyOf(name.getBytes(US_ASCII), Hmac.BYTES);
        chainingKey = hash;
        mixHash(prologue);
        if (psk != null) {
            // MixKeyAndHash has a third output, a cipher key that the ephemeral key replaces before any use.
            mixHash(advanceChain(psk));
        }
    }

    public byte[] writeRequest(byte[] payload) {
        byte[] publicKey = X25519.publicKey(privateKey);
        mixEphemeral(publicKey);
        return concat(publicKey, encryptAndHash(payload));
    }

    /** Returns the payload, or null if the message is not authentic. Does no curve arithmetic. */
    public byte @Nullable [] readRequest(byte[] message) {
        return readEphemeral(message) ? decryptAndHash(message) : null;
    }

    /** Returns the message, or null if the initiator's key is unusable. */
    public byte @Nullable [] writeResponse(byte[] payload) {
        byte[] publicKey = X25519.publicKey(privateKey);
        mixEphemeral(publicKey);
        return mixSharedSecret() ? concat(publicKey, encryptAndHash(payload)) : null;
    }

    /** Returns the payload, or null if the message is not authentic; the true response can then still be read. */
    public byte @Nullable [] readResponse(byte[] message) {
        byte[] chainingKeyBefore = chainingKey;
        byte[] hashBefore = hash;
        byte[] payload = readEphemeral(message) && mixSharedSecret() ? decryptAndHash(message) : null;
        if (payload == null) {
            chainingKey = chainingKeyBefore;
            hash = hashBefore;
        }
        return payload;
    }

    /** Ends the handshake with two secrets: for what the initiator sends, then for what the responder sends. */
    public byte[][] split() {
        Arrays.fill(privateKey, (byte) 0);
        return Hkdf.expand(Hkdf.extract(chainingKey, EMPTY), EMPTY, 2);
    }

    private boolean readEphemeral(byte[] message) {
        if (message.length < KEY_BYTES) {
            return false;
        }
        remoteKey = Arrays.copyOf(message, KEY_BYTES);
        mixEphemeral(remoteKey);
        return true;
    }

    private void mixEphemeral(byte[] publicKey) {
        mixHash(publicKey);
        if (hasPsk) {
            cipherKey = advanceChain(publicKey);
        }
    }

    private boolean mixSharedSecret() {
        byte[] secret = X25519.agree(privateKey, remoteKey);
        if (secret != null) {
            cipherKey = advanceChain(secret);
        }
        return secret != null;
    }

    private byte[] advanceChain(byte[] material) {
        byte[][] output = Hkdf.expand(Hkdf.extract(chainingKey, material), EMPTY, 2);
        chainingKey = output[0];
        return output[1];
    }

    private void mixHash(byte[] data) {
        hash = new Sha256()
                .update(hash, 0, hash.length)
                .update(data, 0, data.length)
                .finish(new byte[Sha256.BYTES]);
    }

    private byte[] encryptAndHash(byte[] payload) {
        byte[] sealed = cipherKey == null ? payload : Aes.encryptOnce(cipherKey, hash, payload);
        mixHash(sealed);
        return sealed;
    }

    private byte @Nullable [] decryptAndHash(byte[] message) {
        byte[] sealed = Arrays.copyOfRange(message, KEY_BYTES, message.length);
        byte[] payload = cipherKey == null ? sealed : Aes.decrypt(cipherKey, hash, sealed);
        mixHash(sealed);
        return payload;
    }

    private static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
