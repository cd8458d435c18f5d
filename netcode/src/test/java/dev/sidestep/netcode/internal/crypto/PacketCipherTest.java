package dev.sidestep.netcode.internal.crypto;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PacketCipherTest {
    private static final HexFormat HEX = HexFormat.of();

    private final PacketCipher cipher = new PacketCipher(1200);

    @Property(seed = "11", tries = 200)
    void sealsAsTheJdksCipherAndMacDo(
            @ForAll @Size(32) byte[] secret, @ForAll long number, @ForAll @Size(max = 1180) byte[] body)
            throws GeneralSecurityException {
        Cipher ctr = Cipher.getInstance("AES/CTR/NoPadding");
        ctr.init(
                Cipher.ENCRYPT_MODE,
                new SecretKeySpec(mac(secret, "sidestep cipher\1".getBytes(US_ASCII)), "AES"),
                new IvParameterSpec(ByteBuffer.allocate(16).putLong(number).array()));
        byte[] covered = ByteBuffer.allocate(16 + body.length)
                .putLong(number)
                .putLong(77)
                .put(ctr.doFinal(body))
                .array();
        byte[] tag = mac(mac(secret, "sidestep mac\1".getBytes(US_ASCII)), covered);
        byte[] expected = ByteBuffer.allocate(20 + body.length)
                .put(covered, 8, 8 + body.length)
                .put(tag, 0, 12)
                .array();

        PacketKeys keys = new PacketKeys(secret);
        byte[] packet =
                ByteBuffer.allocate(20 + body.length).putLong(77).put(body).array();
        int bodyEnd = 8 + body.length;
        cipher.seal(keys, number, packet, 8, bodyEnd);

        assertThat(packet).isEqualTo(expected);
        assertThat(cipher.isAuthentic(keys, number, packet, bodyEnd)).isTrue();
        assertThat(cipher.isAuthentic(keys, number + (1 << 24), packet, bodyEnd))
                .isFalse();
        cipher.applyKeyStream(keys, number, packet, 8, bodyEnd);
        assertThat(Arrays.copyOfRange(packet, 8, bodyEnd)).isEqualTo(body);
    }

    @Test
    void hkdfGivesTheFirstTestVectorOfRfc5869() {
        byte[] secret = Hkdf.extract(HEX.parseHex("000102030405060708090a0b0c"), HEX.parseHex("0b".repeat(22)));
        byte[][] output = Hkdf.expand(secret, HEX.parseHex("f0f1f2f3f4f5f6f7f8f9"), 2);
        assertThat(HEX.formatHex(output[0]) + HEX.formatHex(output[1]))
                .startsWith("3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865");
    }

    private static byte[] mac(byte[] key, byte[] message) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        return mac.doFinal(message);
    }
}
