package dev.sidestep.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import dev.sidestep.netcode.internal.wire.BitReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the three library modules promise the program around them, on every path, whether or not a test runs it. */
class LibraryRulesTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.sidestep.ecs", "dev.sidestep.movement", "dev.sidestep.netcode");

    private static final String PRINTS = "java\\.lang\\.System\\.(out|err|console)|.*\\.(printStackTrace|dumpStack)";
    private static final String CHANGES_THE_JVM = String.join(
            "|",
            "java\\.lang\\.System\\.(set.*|clearProperty|getProperties|exit|gc|load.*)",
            "java\\.lang\\.Runtime\\.(addShutdownHook|exit|halt|gc|load.*)",
            "java\\.security\\.Security\\.(set|add|insert|remove).*",
            "(java|javax)\\..*\\.setDefault.*",
            ".*\\.deleteOnExit");

    private static final ArchRule KEEP_TO_THEMSELVES = noClasses()
            .should()
            .accessTargetWhere(DescribedPredicate.<JavaAccess<?>>describe(
                    "it prints, or changes the whole JVM",
                    access -> (access.getTargetOwner().getName() + "." + access.getName())
                            .matches(PRINTS + "|" + CHANGES_THE_JVM)));

    @Test
    void theyPrintNothingAndChangeNothingInTheJvm() {
        KEEP_TO_THEMSELVES.check(LIBRARY);
    }

    static final class Prints {
        final Runnable act = () -> System.err.println();
    }

    static final class PrintsATrace {
        final Runnable act = new IOException()::printStackTrace;
    }

    static final class SetsAProperty {
        final Runnable act = () -> System.setProperty("a", "b");
    }

    static final class SetsTheLocale {
        final Runnable act = () -> Locale.setDefault(Locale.ROOT);
    }

    @ParameterizedTest
    @ValueSource(classes = {Prints.class, PrintsATrace.class, SetsAProperty.class, SetsTheLocale.class})
    void thatRuleCatches(Class<?> offender) {
        assertThatThrownBy(() -> KEEP_TO_THEMSELVES.check(new ClassFileImporter().importClasses(offender)))
                .hasMessageContaining(offender.getSimpleName());
    }

    /** StaticStateTest also follows what the constants refer to. */
    @Test
    void theyHaveNoStaticVariables() {
        fields().that().areStatic().should().beFinal().check(LIBRARY);
    }

    @Test
    void theirApiShowsNothingInternal() {
        assertThat(LIBRARY.stream().filter(LibraryRulesTest::isApi).flatMap(LibraryRulesTest::leaksOf))
                .isEmpty();
    }

    abstract static class Leaky implements Supplier<BitReader> {
        public BitReader[] field = {};

        BitReader hidden = new BitReader();

        protected abstract void parameter(List<? extends BitReader> readers);

        public abstract List<BitReader> result();
    }

    @Test
    void eachKindOfLeakIsFound() {
        assertThat(leaksOf(new ClassFileImporter().importClass(Leaky.class)))
                .map(leak -> leak.replace(Leaky.class.getName(), "").replaceFirst("\\(.*", ""))
                .containsExactlyInAnyOrder(" as a subtype", ".field", ".parameter", ".result");
    }

    /** An internal superclass is no leak in itself, but every member that it hands down is one. */
    private static Stream<String> leaksOf(JavaClass type) {
        Stream<String> members = type.getAllMembers().stream()
                .filter(member -> isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC))
                .filter(member ->
                        member.getOwner().equals(type) || !member.getName().equals("<init>"))
                .filter(member ->
                        isInternal(member.getOwner()) || typesOf(member).anyMatch(LibraryRulesTest::isInternal))
                .map(JavaMember::getFullName);
        Stream<JavaType> supertypes = Stream.concat(
                type.getInterfaces().stream(),
                type.getSuperclass().filter(parent -> !isInternal(parent.toErasure())).stream());
        boolean leaksAsASubtype = supertypes
                .flatMap(parent -> parent.getAllInvolvedRawTypes().stream())
                .anyMatch(LibraryRulesTest::isInternal);
        return leaksAsASubtype ? Stream.concat(members, Stream.of(type.getName() + " as a subtype")) : members;
    }

    private static Stream<JavaClass> typesOf(JavaMember member) {
        Stream<JavaClass> thrown =
                member instanceof JavaCodeUnit code ? code.getExceptionTypes().stream() : Stream.empty();
        return Stream.concat(member.getAllInvolvedRawTypes().stream(), thrown);
    }

    private static boolean isApi(JavaClass type) {
        return isVisible(type)
                && !isInternal(type)
                && type.getEnclosingClass().map(LibraryRulesTest::isApi).orElse(true);
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("dev\\.sidestep\\..*\\.internal(\\..*)?");
    }

    private static boolean isVisible(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC)
                || element.getModifiers().contains(JavaModifier.PROTECTED);
    }
}
