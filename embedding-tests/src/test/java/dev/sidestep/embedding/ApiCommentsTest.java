package dev.sidestep.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Doclint has one switch for a missing comment and a missing tag. This runs it, and heeds only the first. */
class ApiCommentsTest {
    @Test
    void everyPublicOrProtectedMemberHasAComment() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Library library : Library.values()) {
            try (Stream<Path> files = Files.walk(library.sources())) {
                files.filter(file -> file.toString().endsWith(".java"))
                        .filter(file -> !file.toString().matches(".*\\Winternal\\W.*"))
                        .forEach(sources::add);
            }
        }

        assertThat(uncommented(sources)).isEmpty();
    }

    @Test
    void aMissingCommentIsFoundAndAMissingTagIsNot(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Sample.java"), """
                /** A type. */
                public interface Sample {
                    /** Has no tags. */
                    int commented(int value);

                    void bare();
                }
                """);

        assertThat(uncommented(List.of(source))).containsExactly("Sample.java:6");
    }

    private static List<String> uncommented(List<Path> sources) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-Xdoclint:missing/protected", "-Xmaxwarns", "100000", "-proc:none", "-cp", Library.runtimePath());
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(found, Locale.ROOT, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask)
                    compiler.getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.setLocale(Locale.ROOT);
            task.analyze();
        }
        assertThat(found.getDiagnostics()).noneMatch(each -> each.getKind() == Diagnostic.Kind.ERROR);
        return found.getDiagnostics().stream()
                .filter(each -> each.getMessage(Locale.ROOT).equals("no comment"))
                .map(each -> Path.of(each.getSource().toUri()).getFileName() + ":" + each.getLineNumber())
                .toList();
    }
}
