package dev.sidestep.web.client.internal.standin;

import java.util.Objects;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.AEADCipher;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/** Stands in for the library's, on Bouncy Castle. */
final class Aes {
    private static final int GCM_TAG_BITS = 128;
    private static final int GCM_NONCE_BYTES = 12;

    private final BlockCipher blockCipher = AESEngine.newInstance();

    Aes(byte[] key) {
        blockCipher.init(true, new KeyParameter(key));
    }

    void encryptBlocks(byte[] blocks, int lengthBytes, byte[] into) {
        for (int at = 0; at < lengthBytes; at += blockCipher.getBlockSize()) {
            blockCipher.processBlock(blocks, at, into, at);
        }
    }

    static byte[] encryptOnce(byte[] key, byte[] associated, byte[] plain) {
        return Objects.requireNonNull(gcm(true, key, associated, plain));
    }

    static byte @Nullable [] decrypt(byte[] key, byte[] associated, byte[] sealed) {
        return gcm(false, key, associated, sealed);
    }

    private static byte @Nullable [] gcm(boolean encrypts, byte[] key, byte[] associated, byte[] input) {
        AEADCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
        cipher.init(
                encrypts,
                new AEADParameters(new KeyParameter(key), GCM_TAG_BITS, new byte[GCM_NONCE_BYTES], associated));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        try {
            cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
            return output;
        } catch (InvalidCipherTextException notAuthentic) {
            return null;
        }
    }
}
