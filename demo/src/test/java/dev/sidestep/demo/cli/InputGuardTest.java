package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputGuardTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "match --seconds 1 --overwrite --wad, --record",
        "match --seconds 1 --wad, --record",
        "server --port 0 --seconds 1 --overwrite --wad, --record",
        "server --port 0 --seconds 1 --overwrite --key-file, --record",
        "play --seconds 1 --wad, --screenshot",
        "replay --seconds 1, --screenshot"
    })
    void anInputIsRefusedAsAnOutputUnderAnyName(String upToInput, String outputOption) throws IOException {
        Path input = folder.resolve("input");
        if (upToInput.endsWith("--key-file")) {
            Outcome.of("token --create-key --key-file", input);
        } else {
            DoomFiles.room(input, DoomFiles.PLAYER_START, 60);
        }
        byte[] content = Files.readAllBytes(input);
        Path[] names = {
            input,
            Files.createDirectory(folder.resolve("below")).resolve("../input"),
            Files.createSymbolicLink(folder.resolve("symbolic"), input),
            Files.createSymbolicLink(folder.resolve("here"), folder).resolve("input"),
            Files.createLink(folder.resolve("hard"), input)
        };

        for (Path name : names) {
            Outcome.of(upToInput, input, outputOption, name).assertFailed(1, outputOption, name, input, "same file");
            Outcome.of(upToInput, name, outputOption, input).assertFailed(1, outputOption, name, input, "same file");
        }
        assertThat(input).hasBinaryContent(content);
    }

    @Test
    void aCopyOfAnInputMayBeReplaced() throws IOException {
        Path wad = DoomFiles.room(folder.resolve("my.wad"), DoomFiles.PLAYER_START, 60);
        Path copy = Files.copy(wad, folder.resolve("copy.wad"));

        Outcome.of("match --clients 1 --seconds 1 --overwrite --wad", wad, "--record", copy);

        assertThat(Outcome.of("replay --verify", copy).out()).startsWith("verified");
    }
}
