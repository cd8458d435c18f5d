package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dance                                    | 'dance'
            match --fast                             | '--fast'
            match --clients                          | '--clients'
            match --clients 0                        | --clients takes a whole number from 1 to 4096, not '0'
            match --clients 99999999999999999999     | --clients takes
            match --loss 101                         | --loss takes a number from 0 to 100, not '101'
            match --rtt -1                           | --rtt takes
            match --jitter NaN                       | --jitter takes
            match --duplicate 5f                     | --duplicate takes
            match --link-rate 0                      | --link-rate takes a whole number from 1 to 10000000, not '0'
            match --link-rate 64 --link-queue 16385  | --link-queue takes a whole number from 0 to 16384
            match --link-queue 64                    | --link-queue needs --link-rate
            server --port 0 --link-queue 64          | --link-queue needs --link-rate
            bots --link-queue 64                     | --link-queue needs --link-rate
            play --link-queue 64                     | --link-queue needs --link-rate
            match --bandwidth 1999                   | --bandwidth takes a whole number from 2000 to
            server --port 0 --bandwidth 64k          | --bandwidth takes
            match --seconds 0                        | --seconds takes
            match --seconds 1e999                    | --seconds takes
            match --seed x                           | --seed takes
            match --start-tick -1                    | --start-tick takes
            match --npcs -1                          | --npcs takes
            match --rules quake                      | --rules takes arena or doom, not 'quake'
            match --mode tag                         | --mode takes instagib or ctf, not 'tag'
            match --remote predict                   | --remote takes interpolate or simulate
            match --predict-within -1                | from 0 to 100000
            bots --input-delay 17                    | from 0 to 16
            match --tick-rate 19                     | from 20 to 128
            match --snapshot-rate 4                  | from 5 to 64
            match --rules doom --snapshot-rate 60    | above the tick rate of 35
            match --map MAP01                        | --map needs --wad
            server --port 65536                      | --port takes
            server --port 0 --max-clients 0          | --max-clients takes
            bots --connect nowhere                   | --connect takes HOST:PORT
            bots --connect ::1:7777                  | square brackets
            bots --connect localhost:0               | the port of --connect
            trace --wad a.wad                        | trace needs --demo
            trace --demo a.lmp                       | trace needs --wad
            trace --player 5                         | --player takes
            token                                    | token needs --key-file
            token --expires -1                       | --expires takes
            """)
    void badUsageIsOneLineAndStatusTwo(String line, String cause) {
        Outcome.of(line).assertFailed(2, cause);
    }

    @Test
    void aTokenInTheWrongPlaceIsNotRepeated() {
        String token = Outcome.of("token --create-key --key-file", folder.resolve("server.key"))
                .out()
                .strip();

        Outcome.of("match", token).assertFailed(2, "'sidestep-token-1.[hidden]'");
        Outcome.of("match --seconds", token).assertFailed(2, "'sidestep-token-1.[hidden]'");
    }

    @Test
    void webOptionsSayWhatTheyLack() {
        Outcome.of("server --port 0 --web-port 0").assertFailed(1, "mvn -Pweb");
        Outcome.of("server --port 0 --web-origin https://example.com").assertFailed(2, "need --web-port");
        Outcome.of("server --port 0 --web-port 0 --web-cert chain.pem").assertFailed(2, "go together");
    }

    @Test
    void aBusyPortIsNamed() throws IOException {
        try (DatagramSocket taken = silentSocket()) {
            Outcome.of("server --seconds 1 --port", taken.getLocalPort())
                    .assertFailed(1, "cannot listen on " + addressOf(taken), "in use");
        }
    }

    @Test
    void aServerThatDoesNotAnswerIsNamed() throws IOException {
        try (DatagramSocket silent = silentSocket()) {
            Outcome.of("bots --count 2 --json --connect-timeout 1 --connect", addressOf(silent))
                    .assertFailed(1, addressOf(silent), "cannot be reached");
        }
    }

    @Test
    void badTokensAreRefusedBeforeConnecting() throws IOException {
        try (DatagramSocket silent = silentSocket()) {
            String bots = "bots --connect " + addressOf(silent);
            Outcome.of(bots, "--token", "nonsense").assertFailed(2, "--token");
            Outcome.of(bots, "--token", "one", "--count", 2).assertFailed(2, "a token admits one client");
        }
    }

    @Test
    void aMatchThatNobodyCanJoinFails() {
        Outcome.of("match --clients 1 --loss 100").assertFailed(1, "no client could join");
    }

    @Test
    void aKeyFileIsNeitherMadeUnaskedNorReplaced() throws IOException {
        Path missing = folder.resolve("missing.key");
        Path notes = Files.writeString(folder.resolve("notes.txt"), "not a key");

        Outcome.of("token --key-file", missing).assertFailed(1, missing, "--create-key");
        Outcome.of("server --port 0 --seconds 1 --key-file", missing).assertFailed(1, missing);
        Outcome.of("token --create-key --key-file", notes).assertFailed(1, notes);
        assertThat(missing).doesNotExist();
        assertThat(notes).hasContent("not a key");
    }

    @Test
    void anArgumentCannotBreakTheLineOrSteerTheTerminal() {
        Outcome.of("match --rules", "a\nb\u001b[2J").assertFailed(2, "'a?b?[2J'");
    }

    @Test
    void aReportThatCannotBeWrittenIsAFailure() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        StringWriter err = new StringWriter();

        int status = Sidestep.execute(
                new PrintWriter(closed),
                new PrintWriter(err),
                () -> () -> false,
                Outcome.words("match --clients 1 --seconds 0.1"));

        new Outcome(status, "", err.toString()).assertFailed(1, "cannot write");
    }

    private static DatagramSocket silentSocket() throws IOException {
        return new DatagramSocket(0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    private static String addressOf(DatagramSocket socket) {
        return "127.0.0.1:" + socket.getLocalPort();
    }
}
