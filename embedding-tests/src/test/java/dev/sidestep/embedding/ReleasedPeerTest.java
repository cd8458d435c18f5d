package dev.sidestep.embedding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.embedding.race.RaceClient;
import dev.sidestep.embedding.race.RaceReplay;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A released peer and one of this build play together, or else the player is told that their versions differ. */
@EnabledIfSystemProperty(named = "baseline", matches = ".+", disabledReason = "-Dbaseline names no released jars")
class ReleasedPeerTest {
    private static final String MAGIC = "SSTP";

    private static Build released;
    private static Build present;

    private record Build(Jvm jvm, int protocolVersion) {}

    @TempDir
    Path scratch;

    @BeforeAll
    static void findBothBuilds(@TempDir Path folder) throws Exception {
        List<Path> jars = Stream.of(Library.values()).map(Library::baselineJar).toList();
        assertThat(jars).allSatisfy(jar -> assertThat(jar).isRegularFile());
        released = buildOf(Jvm.plain().without("sidestep-").withFirst(jars), folder);
        present = buildOf(Jvm.plain(), folder);
    }

    @Test
    void aReleasedClientMeetsThisServer() throws Exception {
        assertMeeting(released, present);
    }

    @Test
    void thisClientMeetsAReleasedServer() throws Exception {
        assertMeeting(present, released);
    }

    @Test
    void whatAReleasedServerRecordedPlaysHere() throws Exception {
        assertThat(released.jvm().raceOn(released.jvm(), scratch)).isEqualTo(RaceClient.FINISHED);

        assertThat(present.jvm().run(scratch, RaceReplay.class)).containsExactly("GOLD");
    }

    private void assertMeeting(Build client, Build server) throws Exception {
        String told = client.jvm().raceOn(server.jvm(), scratch);

        if (client.protocolVersion() == server.protocolVersion()) {
            assertThat(told).isEqualTo(RaceClient.FINISHED);
        } else {
            assertThat(told).matches("PROTOCOL_VERSION: .*server\\D*version " + server.protocolVersion() + "\\b.*");
        }
    }

    /** Reads the version from a client's HELLO, whose layout is the same in every version. */
    private static Build buildOf(Jvm jvm, Path folder) throws Exception {
        DatagramPacket hello = new DatagramPacket(new byte[64], 64);
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                Program client = jvm.start(folder, RaceClient.class.getName(), "" + socket.getLocalPort())) {
            socket.setSoTimeout(120_000);
            socket.receive(hello);
        }
        int magicAt = new String(hello.getData(), ISO_8859_1).lastIndexOf(MAGIC);
        assertThat(magicAt).isNotNegative();
        return new Build(jvm, ByteBuffer.wrap(hello.getData()).getShort(magicAt + MAGIC.length()));
    }
}
