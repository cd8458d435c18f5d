package dev.sidestep.netcode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import dev.sidestep.netcode.internal.crypto.TokenClaims;
import dev.sidestep.netcode.security.ConnectToken;
import dev.sidestep.netcode.security.ReconnectTicket;
import dev.sidestep.netcode.security.ServerKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Reads one input as a token, a ticket and a key file, as text and as bytes. */
final class SecretsTarget implements Fuzz.Target {
    static final ServerKey KEY = ServerKey.fromBytes(new byte[32]);

    private interface Reading {
        void run() throws IOException;
    }

    private final Path keyFile = Fuzz.temporaryFile();

    /** Unlike a minted one, it is the same in every run. */
    static ConnectToken token(long clientId) {
        byte[] salt = new byte[TokenClaims.SALT_BYTES];
        salt[0] = (byte) clientId;
        return ConnectToken.fromBytes(TokenClaims.mint(KEY.toBytes(), salt, clientId, Long.MAX_VALUE, new byte[3]));
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        Files.delete(keyFile);
        KEY.write(keyFile);
        return List.of(
                Files.readAllBytes(keyFile),
                token(1).toBytes(),
                token(1).toText().getBytes(UTF_8),
                ReconnectTicket.fromBytes(new byte[40]).toText().getBytes(UTF_8));
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        Files.write(keyFile, input);
        List<Reading> readings = List.of(
                () -> check(ConnectToken.fromText(text)),
                () -> check(ConnectToken.fromBytes(input)),
                () -> assertThat(ReconnectTicket.fromText(text).toBytes()).hasSize(40),
                () -> assertThat(ServerKey.read(keyFile).toBytes()).hasSize(32));
        boolean isSecret = false;
        for (Reading reading : readings) {
            try {
                reading.run();
                isSecret = true;
            } catch (IOException | IllegalArgumentException refusal) {
                assertThat(refusal.getMessage())
                        .hasLineCount(1)
                        .containsPattern("token|ticket|key file")
                        .doesNotContainPattern("sidestep-\\w+-1\\.");
            }
        }
        return isSecret;
    }

    /** No credential opens but the one that was minted. */
    private static void check(ConnectToken token) {
        assertThat(ConnectToken.fromText(token.toText()).toBytes()).isEqualTo(token.toBytes());
        if (TokenClaims.open(KEY.toBytes(), credential(token)) != null) {
            assertThat(credential(token)).isEqualTo(credential(token(1)));
        }
    }

    private static byte[] credential(ConnectToken token) {
        byte[] bytes = token.toBytes();
        return Arrays.copyOfRange(bytes, NoiseHandshake.KEY_BYTES, bytes.length);
    }
}
