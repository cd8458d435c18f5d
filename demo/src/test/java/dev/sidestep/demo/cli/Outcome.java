package dev.sidestep.demo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** What a script sees of a command. */
record Outcome(int status, String out, String err) {
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    /** Runs a command in this process. The line is split at spaces, and the further arguments are not. */
    static Outcome of(String line, Object... more) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Sidestep.execute(new PrintWriter(out), new PrintWriter(err), () -> () -> false, words(line, more));
        return new Outcome(status, out.toString(), err.toString());
    }

    static String[] words(String line, Object... more) {
        return Stream.concat(
                        Arrays.stream(line.split(" ", -1)), Arrays.stream(more).map(String::valueOf))
                .toArray(String[]::new);
    }

    /** The report of a run that succeeded. */
    JsonObject json() {
        assertThat(status).as(err).isZero();
        return STRICT.fromJson(out, JsonObject.class);
    }

    double number(String field) {
        assertThat(json().keySet()).contains(field);
        return json().get(field).getAsDouble();
    }

    String text(String field) {
        return json().get(field).getAsString();
    }

    /** Nobody stalled, the players steered nearly all of a match's ticks, and their input came in time. */
    void assertPlayed(double maxLatePercent) {
        assertThat(number("stalledPercent")).isLessThanOrEqualTo(maxLatePercent);
        assertThat(number("inputTicks")).isGreaterThan(0.9 * number("connected") * number("ticks"));
        assertThat(number("lateInputPercent")).isLessThanOrEqualTo(maxLatePercent);
    }

    void assertFailed(int expectedStatus, Object... causes) {
        assertThat(err.lines())
                .singleElement()
                .asString()
                .startsWith("sidestep: ")
                .contains(Arrays.stream(causes).map(String::valueOf).toList())
                .doesNotContain("Exception");
        assertThat(out).isEmpty();
        assertThat(status).isEqualTo(expectedStatus);
    }
}
