package dev.sidestep.web.demo.page;

import dev.sidestep.demo.report.Report;
import java.util.Locale;
import org.teavm.jso.dom.html.HTMLDocument;
import org.teavm.jso.dom.html.HTMLElement;
import org.teavm.jso.dom.html.HTMLInputElement;

/** The panel before and after a game. All that it shows is set as text, never as markup. */
final class Menu {
    private final HTMLDocument document = HTMLDocument.current();
    private final HTMLElement panel = document.getElementById("menu");
    private final HTMLElement form = document.getElementById("form");
    private final HTMLElement button = document.getElementById("join");
    private final HTMLElement report = document.getElementById("report");
    private final HTMLInputElement name = (HTMLInputElement) document.getElementById("name");
    private final HTMLInputElement token = (HTMLInputElement) document.getElementById("token");

    void onJoin(Runnable join) {
        form.addEventListener("submit", event -> {
            event.preventDefault();
            join.run();
        });
    }

    String name() {
        return name.getValue();
    }

    void setName(String text) {
        name.setValue(text);
    }

    /** Empties the field, since a token is good for one connection. */
    String takeToken() {
        String text = token.getValue().strip();
        token.setValue("");
        return text;
    }

    /** Shows a headline and a phrase, with no way to join. */
    void say(String headline, String phrase) {
        document.getElementById("headline").setTextContent(headline);
        document.getElementById("message")
                .setTextContent(phrase.substring(0, 1).toUpperCase(Locale.ROOT) + phrase.substring(1) + ".");
        form.setHidden(true);
        panel.setHidden(false);
    }

    /** The same, with the form. It does not take the keyboard, where a player may still be running. */
    void offer(String headline, String phrase, String action) {
        say(headline, phrase);
        button.setTextContent(action);
        form.setHidden(false);
    }

    void focusName() {
        name.focus();
    }

    void showReport(Report figures) {
        report.setTextContent(figures.toJson());
        report.setHidden(false);
    }

    void hide() {
        panel.setHidden(true);
        report.setHidden(true);
        report.setTextContent("");
    }
}
