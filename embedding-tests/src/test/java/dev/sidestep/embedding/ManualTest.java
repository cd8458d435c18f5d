package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the manual to the example projects, which are built and run. */
class ManualTest {
    private static final Path ROOT = Path.of("..");
    private static final Path EXAMPLES = ROOT.resolve("docs/examples");
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md", "docs/recipes.md", "docs/browser.md"})
    void everyPieceOfCodeIsFromAnExample(String page) throws IOException {
        List<String> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(EXAMPLES)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".java")).toList()) {
                sources.add(String.join("\n", codeOf(Files.readString(file))));
            }
        }

        List<String> pieces = JAVA_BLOCK
                .matcher(Files.readString(ROOT.resolve(page)).replace("\r", ""))
                .results()
                .flatMap(block -> Stream.of(block.group(1).split("(?m)^}$")))
                .map(piece -> String.join("\n", codeOf(piece)))
                .filter(piece -> !piece.isEmpty())
                .toList();

        assertThat(pieces)
                .isNotEmpty()
                .allSatisfy(piece -> assertThat(sources).as(piece).anyMatch(source -> source.contains(piece)));
    }

    @Test
    void theTutorialGivesTheExamplesLogSettings() throws IOException {
        String settings = Files.readString(EXAMPLES.resolve("jetpack/src/main/resources/simplelogger.properties"));

        assertThat(Files.readString(ROOT.resolve("docs/tutorial.md"))).containsIgnoringNewLines(settings);
    }

    @Test
    void theTutorialsImportsCoverTheExample() throws IOException {
        String tutorial = Files.readString(ROOT.resolve("docs/tutorial.md"));
        List<String> imports = new ArrayList<>();
        try (Stream<Path> files = Files.list(EXAMPLES.resolve("jetpack/src/main/java/jetpack"))) {
            for (Path file : files.toList()) {
                Files.readAllLines(file).stream()
                        .filter(line -> line.startsWith("import "))
                        .forEach(line -> imports.add(line.replaceFirst("\\w+;", "*;")));
            }
        }

        assertThat(tutorial.lines().filter(line -> line.startsWith("import "))).hasSameElementsAs(imports);
    }

    @Test
    void aServerAndAPredictingClientTakeAtMostFortyLines() throws IOException {
        assertThat(linesOf("Hello")).isLessThanOrEqualTo(40);
    }

    @Test
    void theJetpackAddsAtMostFortyLines() throws IOException {
        int lineThatSetsTheButton = 1;

        assertThat(linesOf("Jetpack") + linesOf("JetpackSystem") + lineThatSetsTheButton)
                .isLessThanOrEqualTo(40);
    }

    private static int linesOf(String type) throws IOException {
        return codeOf(Files.readString(EXAMPLES.resolve("jetpack/src/main/java/jetpack/" + type + ".java")))
                .size();
    }

    /** The lines that are not blank, comments, imports or the package's name. */
    private static List<String> codeOf(String source) {
        return source.lines()
                .map(String::strip)
                .filter(line -> !line.matches("|(package|import) .*|/\\*.*|//.*"))
                .toList();
    }
}
