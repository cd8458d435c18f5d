package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** What is installed, and what comes with it. */
class ArtifactsTest {
    @Test
    void aGameGetsTheseJarsAndNoOthers() {
        assertThat(Library.runtimeJars())
                .map(jar -> jar.getFileName().toString().replaceFirst("-\\d.*\\.jar$", ""))
                .containsExactlyInAnyOrder(
                        "sidestep-ecs-core",
                        "sidestep-movement-systems",
                        "sidestep-netcode",
                        "artemis-odb",
                        "agrona",
                        "chronicle-bytes",
                        "chronicle-core",
                        "slf4j-api",
                        "jspecify");
    }

    @Test
    void togetherTheyTakeAtMostThreeMegabytes() {
        assertThat(Library.runtimeJars().stream()
                        .mapToLong(jar -> jar.toFile().length())
                        .sum())
                .isBetween(1L, 3_000_000L);
    }

    @Test
    void noneOfThemHoldsNativeCodeOrALoggingBackend() {
        assertThat(Library.runtimeJars())
                .allSatisfy(jar -> assertThat(Library.entriesOf(jar))
                        .noneMatch(entry -> entry.matches(".*\\.(so(\\.\\d+)*|dll|dylib|jnilib|a|exe)"))
                        .noneMatch(entry -> entry.startsWith("META-INF/services/org.slf4j")));
    }

    @ParameterizedTest
    @EnumSource
    void aJarNamesItsModuleAndKeepsToItsPackages(Library library) {
        ModuleDescriptor module = ModuleFinder.of(library.artifact(".jar"))
                .find(library.moduleName)
                .orElseThrow()
                .descriptor();

        assertThat(module.packages()).isNotEmpty().allMatch(name -> name.startsWith(library.moduleName));
    }

    @ParameterizedTest
    @EnumSource
    void everyClassHasItsSource(Library library) {
        List<String> sources = Library.entriesOf(library.artifact(".jar")).stream()
                .filter(entry -> entry.endsWith(".class"))
                .map(entry -> entry.replaceFirst("(\\$.*)?\\.class$", ".java"))
                .toList();

        assertThat(Library.entriesOf(library.artifact("-sources.jar"))).containsAll(sources);
    }

    @ParameterizedTest
    @EnumSource
    void theJavadocLeavesOutInternalPackages(Library library) {
        assertThat(Library.entriesOf(library.artifact("-javadoc.jar")))
                .contains(library.moduleName.replace('.', '/') + "/package-summary.html")
                .noneMatch(entry -> entry.contains("/internal/"));
    }

    @ParameterizedTest
    @EnumSource
    void aPomIsCompleteAndStandsAlone(Library library) throws Exception {
        Path pom = library.artifact(".pom");

        for (String path : List.of(
                "name", "description", "url", "licenses/license/url", "developers/developer/name", "scm/connection")) {
            assertThat(select(pom, "/project/" + path))
                    .as(path)
                    .singleElement()
                    .asString()
                    .isNotBlank()
                    .doesNotContain("${");
        }
        assertThat(select(pom, "//parent | //build | //profile | //dependency[scope != 'compile']"))
                .isEmpty();
    }

    /** Maven and Gradle both honour an exclusion that stands on the dependency itself. */
    @Test
    void theInstalledPomKeepsChroniclesExclusions() throws Exception {
        assertThat(select(
                        Library.NETCODE.artifact(".pom"),
                        "//dependency[artifactId = 'chronicle-bytes']//exclusion/artifactId"))
                .contains("chronicle-analytics", "posix");
    }

    /** Another version would be looked for among the jars that were installed earlier. */
    @ParameterizedTest
    @ValueSource(strings = {"jetpack", "paddles", "quarry", "recipes"})
    void anExampleAsksForThisVersion(String example) throws Exception {
        assertThat(select(
                        Path.of("../docs/examples", example, "pom.xml"),
                        "//dependency[groupId = 'dev.sidestep']/version"))
                .containsOnly(Library.VERSION);
    }

    private static List<String> select(Path pom, String path) throws Exception {
        Document document =
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom.toFile());
        NodeList nodes =
                (NodeList) XPathFactory.newInstance().newXPath().evaluate(path, document, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
