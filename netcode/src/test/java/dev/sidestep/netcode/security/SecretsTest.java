package dev.sidestep.netcode.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sidestep.netcode.internal.crypto.TokenClaims;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private final ServerKey key = ServerKey.fromBytes(new byte[32]);
    private final ConnectToken token = ConnectToken.mint(key, 7, Instant.ofEpochSecond(1000), new byte[] {1, 2});

    @Test
    void aKeyFileIsPrivateAndNeverOverwritten(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("server.key");
        ServerKey generated = ServerKey.generate();
        generated.write(file);
        assertThatThrownBy(() -> key.write(file)).hasMessage("cannot write key file " + file + ": it already exists");
        assertThat(ServerKey.read(file).toBytes())
                .isEqualTo(generated.toBytes())
                .isNotEqualTo(key.toBytes());
        assumeTrue(file.getFileSystem().supportedFileAttributeViews().contains("posix"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aKeyFileOfTheFirstVersionSurvivesAnEditor(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("k"), "\uFEFF  sidestep-key-1." + "A".repeat(42) + "CKkTaq \r\n\r\n");
        assertThat(ServerKey.read(file).toBytes()).isEqualTo(new byte[32]);
    }

    @Test
    void aBadKeyFileIsNamedWithoutItsContents(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("k");
        String prefix = "cannot read key file " + file + ": ";
        assertThatThrownBy(() -> ServerKey.read(file)).hasMessage(prefix + "no such file or directory");
        Map<String, String> causes = Map.of(
                token.toText(),
                "not a Sidestep key: it must start with sidestep-key-",
                "é".repeat(100_000),
                "not a Sidestep key: it must start with sidestep-key-",
                "sidestep-key-2.AAAA",
                "the key is in a format that this version cannot read",
                "sidestep-key-1." + "A".repeat(48),
                "the key is damaged or cut short");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            Files.writeString(file, cause.getKey());
            assertThatThrownBy(() -> ServerKey.read(file)).hasMessage(prefix + cause.getValue());
        }
    }

    @Test
    void aKeyFileThatIsNotUtf8IsRefusedAsThat(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("k");
        String line = SecretText.format("key", key.toBytes());
        byte[] rawKey = new byte[32];
        Arrays.fill(rawKey, (byte) 0x9C);
        for (byte[] bytes : List.of(
                ("\uFEFF" + line).getBytes(StandardCharsets.UTF_16LE),
                line.getBytes(StandardCharsets.UTF_16),
                (line + "\u00A0").getBytes(StandardCharsets.ISO_8859_1),
                rawKey)) {
            Files.write(file, bytes);
            assertThatThrownBy(() -> ServerKey.read(file))
                    .hasMessage("cannot read key file " + file + ": it is not UTF-8 text");
        }
    }

    @Property(seed = "31", tries = 300)
    void aTokenCarriesItsClaimsThroughText(
            @ForAll long clientId,
            @ForAll @LongRange(min = 0) long expiryMillis,
            @ForAll @Size(max = 256) byte[] userData) {
        String text = ConnectToken.mint(key, clientId, Instant.ofEpochMilli(expiryMillis), userData)
                .toText();
        byte[] bytes = ConnectToken.fromText(" " + text + "\r\n").toBytes();
        TokenClaims claims = TokenClaims.open(key.toBytes(), Arrays.copyOfRange(bytes, 32, bytes.length));
        assertThat(claims.clientId).isEqualTo(clientId);
        assertThat(claims.expiryEpochMillis).isEqualTo(expiryMillis);
        assertThat(claims.userData).isEqualTo(userData);
        assertThat(claims.psk).isEqualTo(Arrays.copyOf(bytes, 32));
    }

    @Test
    void noAlteredOrShortenedCredentialOpens() {
        byte[] credential = Arrays.copyOfRange(token.toBytes(), 32, token.toBytes().length);
        for (int bit = 0; bit < credential.length * 8; bit++) {
            byte[] altered = credential.clone();
            altered[bit / 8] ^= (byte) (1 << (bit % 8));
            assertThat(TokenClaims.open(key.toBytes(), altered)).isNull();
            assertThat(TokenClaims.open(key.toBytes(), Arrays.copyOf(credential, bit / 8)))
                    .isNull();
        }
    }

    @Property(seed = "32", tries = 300)
    void damagedTextIsRefusedWithoutBeingRepeated(@ForAll @IntRange(max = 100) int keep, @ForAll String tail) {
        assertThatThrownBy(() -> ConnectToken.fromText(token.toText().substring(0, keep) + tail))
                .isExactlyInstanceOf(IllegalArgumentException.class)
                .hasMessageMatching("not a Sidestep token: it must start with sidestep-token-|the token is [a-z ]+");
    }

    @Test
    void aKeyGivenAsTheNameOfItsFileIsNotRepeated() {
        Path mistake = Path.of(SecretText.format("key", new byte[32]));

        assertThatThrownBy(() -> ServerKey.read(mistake))
                .hasMessage("cannot read key file: a key was given in place of the file's name")
                .hasNoCause();
    }

    @Test
    void limitsAreStated() {
        assertThatThrownBy(() -> ConnectToken.mint(key, 1, Instant.EPOCH, new byte[257]))
                .hasMessage("a token carries at most 256 bytes of user data, not 257");
        assertThatThrownBy(() -> ConnectToken.mint(key, 1, Instant.MAX, new byte[0]))
                .hasMessageStartingWith("a token cannot expire at");
        assertThatThrownBy(() -> ServerKey.fromBytes(new byte[16])).hasMessage("a key has 32 bytes, not 16");
    }

    @Test
    void secretsDoNotPrint() {
        assertThat(List.of(key, token, ReconnectTicket.fromBytes(new byte[40])))
                .hasToString("[ServerKey[hidden], ConnectToken[hidden], ReconnectTicket[hidden]]");
    }
}
