package dev.sidestep.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A packet goes one way through the netcode's internal packages. */
class NetcodeLayersTest {
    private static final String INTERNAL = "dev.sidestep.netcode.internal.";
    private static final JavaClasses NETCODE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.sidestep.netcode");

    @ParameterizedTest
    @CsvSource({
        "wire,                 ''",
        "prefetch,             ''",
        "poll,                 ''",
        "view,                 ''",
        "transport,            wire",
        "support,              prefetch",
        "message,              wire",
        "codec,                wire",
        "link,                 wire support prefetch message session session.packet",
        "stored.file,          wire",
        "stored.state,         message codec stored.file",
        "stored.save,          stored.file stored.state",
        "stored.recording,     message stored.file stored.state",
        "server.input,         wire support prefetch codec link",
        "server.history,       codec",
        "server.interest,      wire support prefetch message codec server.history",
        "server.snapshot,      wire support prefetch poll codec link message session"
                + " server.input server.history server.interest",
        "client.time,          support codec link message",
        "client.decode,        wire support message codec link",
        "client.render,        codec client.time client.decode",
        "client.prediction,    support codec client.time client.decode client.render",
        "client.interpolation, support codec client.decode client.render"
    })
    void aLayerUsesOnlyThoseBelowIt(String layer, String below) {
        String[] allowed = Arrays.stream((layer + " " + below).strip().split(" "))
                .map(name -> INTERNAL + name)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + layer)
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage(INTERNAL + ".")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
                .check(NETCODE);
    }

    @Test
    void theServerAndTheClientKnowNeitherEachOtherNorThePublicClasses() {
        forbid("server", "client");
        forbid("client", "server");
    }

    private static void forbid(String side, String otherSide) {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + side + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(INTERNAL + otherSide + "..", "dev.sidestep.netcode")
                .check(NETCODE);
    }
}
