package dev.sidestep.web.client.probe;

import dev.sidestep.netcode.internal.crypto.NoiseHandshake;
import dev.sidestep.netcode.internal.crypto.PacketCipher;
import dev.sidestep.netcode.internal.crypto.PacketKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;

/** A handshake and a sealed packet from fixed keys, and what must be refused. */
final class Cryptography {
    private static final Random RANDOM = new Random();

    private Cryptography() {}

    static List<String> results() {
        RANDOM.setSeed(1);
        byte[] psk = bytes(32);
        NoiseHandshake client = new NoiseHandshake(psk, psk, bytes(32));
        NoiseHandshake server = new NoiseHandshake(psk, psk, bytes(32));
        List<byte[]> results = new ArrayList<>();
        byte[] request = client.writeRequest(bytes(50));
        results.add(request);
        results.add(server.readRequest(request));
        byte[] response = server.writeResponse(bytes(20));
        byte[] forged = response.clone();
        forged[40] ^= 1;
        results.add(client.readResponse(forged));
        results.add(client.readResponse(Arrays.copyOf(response, 40)));
        results.add(client.readResponse(response));

        NoiseHandshake sentSmallOrderKey = new NoiseHandshake(psk, null, bytes(32));
        results.add(sentSmallOrderKey.readRequest(new byte[40]));
        results.add(sentSmallOrderKey.writeResponse(bytes(4)));

        byte[] packet = bytes(200);
        new PacketCipher(1200).seal(new PacketKeys(client.split()[0]), 1L << 40, packet, 7, 180);
        results.add(packet);

        List<String> lines =
                new ArrayList<>(results.stream().map(Arrays::toString).toList());
        CRC32C checksum = new CRC32C();
        checksum.update(packet, 3, 150);
        lines.add(Long.toString(checksum.getValue()));
        return lines;
    }

    private static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
