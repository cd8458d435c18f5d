package dev.sidestep.demo.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidestep.demo.game.Match.Person;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TalkTest {
    private final Match match =
            new Match(Arena.builder(Match.rules("arena", false)).npcs(1));

    @Test
    void everyoneLearnsOfNamesInAnyScriptAndOfDepartures() {
        Person first = match.join("さくら", 40);
        Person second = match.join("نور", 40);
        Person namesake = match.join("さくら", 40);
        match.runMillis(200);
        assertThat(namesake.names())
                .containsExactly("NPC 1", "さくら", "نور", "さくら 2")
                .isEqualTo(first.names());

        second.client.close();
        match.runMillis(200);

        assertThat(first.names()).containsExactly("NPC 1", "さくら", "さくら 2");
    }

    @Test
    void aClientThatGivesNoNameLosesItsSlot() {
        Person named = match.join("named", 40);
        Person silent = match.connect("silent", 40);
        silent.givesName = false;

        match.runMillis(Lobby.PATIENCE_SECONDS * 1000L);
        assertThat(silent.client.isInCell()).isTrue();
        match.runMillis(2000);

        assertThat(silent.client.isOpen()).isFalse();
        assertThat(named.client.isInCell()).isTrue();
        assertThat(match.server.connections()).hasSize(1);
    }

    @Test
    void chatArrivesAsPlainText() {
        Person speaker = match.join("\033]0;a\007\u202Eb", 40);
        Person hearer = match.join("\u200B\n", 40);

        speaker.client.send(new Messages.Say("  one\r\n\033[2Jtwo\u2066 😀 "));
        match.runMillis(200);

        assertThat(hearer.feed()).containsExactly("]0;ab: one [2Jtwo 😀");
        assertThat(hearer.names()).contains(Messages.NO_NAME);
    }

    @Test
    void floodOfChatIsCutToABurstAndThenOneASecond() {
        Person speaker = match.join("loud", 40);
        match.runMillis(2000);

        for (int i = 0; i < 35; i++) {
            speaker.client.send(new Messages.Say("line " + i));
            match.runMillis(100);
        }

        assertThat(speaker.feed()).hasSize(Announcer.BURST_MESSAGES + 3);
    }

    @Test
    void lengthIsCountedInCodePoints() {
        assertThat(new Messages.Hello("😀".repeat(99)).name()).isEqualTo("😀".repeat(Messages.MAX_NAME_LENGTH));
        assertThat(new Messages.Say("é".repeat(999)).text()).hasSize(Messages.MAX_CHAT_LENGTH);
    }

    @Test
    void noControlOrDirectionCharacterGetsThrough() {
        String everything = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .mapToObj(codePoint -> "a" + Character.toString(codePoint))
                .collect(Collectors.joining());

        String plain = PlainText.of(everything, Integer.MAX_VALUE);

        assertThat(plain.matches("[^\\p{Cc}\\p{Cs}\\u2028-\\u202E\\u2066-\\u2069\\u200E\\u200F\\u061C]*"))
                .isTrue();
        assertThat(plain.contains("\u200D") && plain.contains("語")).isTrue();
        assertThat(PlainText.of(plain, Integer.MAX_VALUE).equals(plain)).isTrue();
    }
}
