package dev.sidestep.web.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import dev.sidestep.ecs.Rows;
import dev.sidestep.ecs.SimSystem;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.teavm.tooling.TeaVMTargetType;

class BuildErrorsTest {
    @TempDir
    Path folder;

    static final class Tables {
        static final double DECAY = Math.exp(-1);

        private Tables() {}

        static double wobble(double time) {
            return Math.sin(time)
                    + DoubleStream.of(time)
                            .map(Math::tan)
                            .map(x -> Math.log(x + 1))
                            .max()
                            .orElseThrow();
        }
    }

    static final class WobbleSystem extends SimSystem {
        double height;

        WobbleSystem() {
            super(Aspect.all());
        }

        @Override
        protected void process(Rows rows) {
            height = Tables.wobble(height) * Tables.DECAY
                    + DoubleStream.of(Math.sqrt(height), 1).sum();
        }
    }

    public static final class Inexact {
        private Inexact() {}

        public static void main(String[] args) {
            new WobbleSystem().process(null);
            System.out.println(DoubleStream.of(args.length).map(Math::cos).max());
            System.out.println(StrictMath.pow(2, args.length));
        }
    }

    @Test
    void inexactCallsFailTheBuildWithTheirPlacesUnlessTheyOnlyDraw() throws Exception {
        assertThat(Wasm.compile(Inexact.class, TeaVMTargetType.WEBASSEMBLY_GC, folder))
                .satisfiesExactlyInAnyOrder(
                        error -> assertThat(error)
                                .contains(
                                        "Math.sin",
                                        "a system depends on it",
                                        "Trig",
                                        "Tables.wobble(BuildErrorsTest.java:"),
                        error -> assertThat(error).contains("sum", "WobbleSystem.process(BuildErrorsTest.java:"),
                        error -> assertThat(error).contains("Math.tan", "BuildErrorsTest.java:"),
                        error -> assertThat(error).contains("Math.log", "BuildErrorsTest.java:"),
                        error -> assertThat(error).contains("Math.exp", "Tables.<clinit>(BuildErrorsTest.java:"),
                        error -> assertThat(error).contains("StrictMath.pow", "Inexact.main(BuildErrorsTest.java:"));
    }

    @Test
    void javaScriptIsRefused() {
        assertThatThrownBy(() -> Wasm.compile(Inexact.class, TeaVMTargetType.JAVASCRIPT, folder))
                .hasMessageContaining("<targetType>WEBASSEMBLY_GC</targetType>");
    }
}
