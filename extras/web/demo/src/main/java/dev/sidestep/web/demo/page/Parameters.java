package dev.sidestep.web.demo.page;

import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.game.PlainText;
import dev.sidestep.netcode.transport.LinkConditions;
import dev.sidestep.web.client.BrowserTransport.Protocol;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the page's URL asks for.
 *
 * @param length how long to play. With one, the page joins at once and ends with a report
 * @param protocol the only one to try, if not both
 * @param framesASecond the most to draw
 */
record Parameters(
        String name,
        @Nullable Duration length,
        @Nullable Protocol protocol,
        LinkConditions conditions,
        double framesASecond) {
    private static final int MAX_SECONDS = 86_400;
    private static final int MAX_MILLIS = 10_000;
    private static final int MAX_FPS = 1000;

    /**
     * Other parameters are ignored, since sites add their own to links.
     *
     * @param query gives a parameter's value by its name
     * @throws IllegalArgumentException with a phrase that names the parameter and what it takes
     */
    static Parameters parse(Function<String, Optional<String>> query) {
        if (query.apply("token").isPresent()) {
            throw new IllegalArgumentException(
                    "a token must not be in a URL, where logs would keep it: paste it into the form");
        }
        return new Parameters(
                query.apply("name").orElse(""),
                number(query, "seconds", 0, MAX_SECONDS)
                        .map(seconds -> millis(1000 * seconds))
                        .orElse(null),
                query.apply("transport").map(Parameters::protocol).orElse(null),
                LinkConditions.PERFECT
                        .withRoundTrip(
                                millis(number(query, "rtt", 0, MAX_MILLIS).orElse(0.0)))
                        .withJitter(
                                millis(number(query, "jitter", 0, MAX_MILLIS).orElse(0.0)))
                        .withLossPercent(number(query, "loss", 0, 100).orElse(0.0)),
                number(query, "fps", 1, MAX_FPS).orElse((double) MAX_FPS));
    }

    private static Protocol protocol(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "websocket" -> Protocol.WEB_SOCKET;
            case "webtransport" -> Protocol.WEB_TRANSPORT;
            default -> throw refusal("transport", "websocket or webtransport", text);
        };
    }

    private static Optional<Double> number(Function<String, Optional<String>> query, String name, int min, int max) {
        return query.apply(name).map(text -> {
            double value = text.matches("[0-9]{1,9}(\\.[0-9]{1,9})?") ? Double.parseDouble(text) : -1;
            if (value < min || value > max) {
                throw refusal(name, "a number from " + min + " to " + max, text);
            }
            return value;
        });
    }

    private static Duration millis(double millis) {
        return Duration.ofNanos(Math.round(millis * 1e6));
    }

    private static IllegalArgumentException refusal(String name, String expected, String text) {
        return new IllegalArgumentException("the parameter " + name + " takes " + expected + ", not '"
                + PlainText.of(text, Messages.MAX_NAME_LENGTH) + "'");
    }
}
