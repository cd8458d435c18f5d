package dev.sidestep.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sidestep.ecs.SimSystem;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Which internal packages of ecs-core and movement-systems use which. Any may use the helpers in {@code internal} itself. */
class SimulationLayersTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.sidestep.ecs", "dev.sidestep.movement");

    @Test
    void theCoreIsLayeredFromTheSchemaUpToTheEngine() {
        assertThat(arrowsBelow("dev.sidestep.ecs.internal."))
                .isEqualTo(Map.of(
                        "storage", Set.of("schema"),
                        "event", Set.of("schema"),
                        "input", Set.of("schema", "guard"),
                        "artemis", Set.of("schema"),
                        "engine", Set.of("schema", "storage", "event", "artemis", "guard")));
    }

    @Test
    void theRuleSetsShareCollisionAndKnowNothingOfEachOther() {
        assertThat(arrowsBelow("dev.sidestep.movement.internal."))
                .isEqualTo(Map.ofEntries(
                        Map.entry("spatial", Set.of("geometry", "level")),
                        Map.entry("mesh", Set.of("geometry")),
                        Map.entry("collision", Set.of("geometry", "mesh", "spatial")),
                        Map.entry("ray", Set.of("collision", "geometry", "mesh", "spatial")),
                        Map.entry("placement", Set.of("collision", "geometry", "mesh", "spatial")),
                        Map.entry("controller", Set.of("placement", "collision", "geometry", "mesh", "spatial")),
                        Map.entry("system", Set.of("placement", "collision", "geometry", "mesh", "spatial")),
                        Map.entry("arena", Set.of("system", "controller", "collision", "geometry", "mesh", "spatial")),
                        Map.entry("doom.map", Set.of("level", "spatial")),
                        Map.entry(
                                "doom", Set.of("doom.map", "system", "placement", "collision", "geometry", "spatial")),
                        Map.entry("codec", Set.of("doom.map", "geometry", "level")),
                        Map.entry("wad", Set.of("doom.map", "level"))));
    }

    @Test
    void noMovementSystemIsInAPublicPackage() {
        noClasses()
                .that()
                .resideInAPackage("dev.sidestep.movement..")
                .and()
                .resideOutsideOfPackage("..internal..")
                .should()
                .beAssignableTo(SimSystem.class)
                .check(CLASSES);
    }

    /** For each package with this prefix, the others with it that it depends on. */
    private static Map<String, Set<String>> arrowsBelow(String prefix) {
        Map<String, Set<String>> arrows = new TreeMap<>();
        for (JavaClass type : CLASSES) {
            String from = type.getPackageName();
            type.getDirectDependenciesFromSelf().stream()
                    .map(dependency -> dependency.getTargetClass().getPackageName())
                    .filter(to -> from.startsWith(prefix) && to.startsWith(prefix) && !to.equals(from))
                    .forEach(to -> arrows.computeIfAbsent(from.substring(prefix.length()), unused -> new TreeSet<>())
                            .add(to.substring(prefix.length())));
        }
        return arrows;
    }
}
