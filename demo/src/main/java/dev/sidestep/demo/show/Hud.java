package dev.sidestep.demo.show;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.picture.Picture;
import dev.sidestep.demo.picture.Scene;
import dev.sidestep.ecs.SimulationReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parts of the display that a live game and a recording share. */
final class Hud {
    static final float MARGIN = 10;

    static final float MAP_SIZE = 132;

    private static final float MAP_SPAN_UNITS = 2000;
    private static final float NAME_WIDTH = 150;
    private static final float NAME_RANGE_UNITS = 1400;
    private static final float CHAT_WIDTH = 280;
    private static final int FEED_SECONDS = 8;
    private static final int FEED_LINES = 5;
    private static final int SCORE_LINES = 14;
    private static final float LINE = 18;

    private Hud() {}

    /** Starts the canvas, with the map in the top right corner, the score at the top and names over heads. */
    static void begin(Canvas canvas, Picture picture, Scene scene, Scoreboard scoreboard) {
        Fighter viewer = scene.viewer();
        canvas.begin();

        scene.others().forEach(other -> nameTag(canvas, picture, scene, viewer, other));
        float left = canvas.width() - MARGIN - MAP_SIZE;
        canvas.ink(Palette.PANEL).rectangle(left - 2, MARGIN - 2, MAP_SIZE + 4, MAP_SIZE + 4);
        canvas.end();
        int bottom = canvas.pixels(canvas.height() - MARGIN - MAP_SIZE);
        picture.drawMap(scene, MAP_SPAN_UNITS, canvas.pixels(left), bottom, canvas.pixels(MAP_SIZE));
        canvas.begin();
        scene.pickups().forEach(pickup -> mapMark(canvas, viewer, pickup));
        scene.others().forEach(other -> mapMark(canvas.ink(other.colour()), viewer, other));
        mapMark(canvas.ink(Palette.TEXT), viewer, viewer);
        if (scene.ctf() == null) {
            standing(canvas, scoreboard, viewer.entity());
        } else {
            CtfHud.draw(canvas, picture, viewer, scene.ctf());
        }
    }

    /** The crosshair opens with a shot and closes as the weapon charges. The dead see red instead. */
    static void sights(Canvas canvas, Fighter viewer, float charge, float hitFade) {
        if (!viewer.isAlive()) {
            canvas.ink(Palette.BAD, 0.2f).rectangle(0, 0, canvas.width(), canvas.height());
            return;
        }
        float x = canvas.width() / 2;
        float y = canvas.height() / 2;
        for (int arm = 0; arm < 8; arm++) {
            Vector2 way = new Vector2(1, 0).rotateDeg(45f * arm);
            boolean isHitMark = arm % 2 == 1;
            float gap = isHitMark ? 9 : 4 + 9 * (1 - charge);
            canvas.ink(isHitMark ? Palette.BAD : Palette.TEXT, isHitMark ? hitFade : charge < 1 ? 0.5f : 1)
                    .line(x + way.x * gap, y + way.y * gap, x + way.x * (gap + 7), y + way.y * (gap + 7), 2);
        }
    }

    /** The tick of the oldest line that the feed still shows. */
    static long feedStart(SimulationReader simulation) {
        return simulation.tick() - (long) FEED_SECONDS * simulation.game().tickRateHz();
    }

    /** Kills under the map, and chat above {@code chatBottom}, from a time on the scoreboard's clock on. */
    static void feed(Canvas canvas, Scoreboard scoreboard, long since, float chatBottom) {
        List<String> kills = new ArrayList<>();
        List<String> chat = new ArrayList<>();
        for (Scoreboard.FeedLine line : scoreboard.feed()) {
            if (line.time() >= since && line.isChat()) {
                chat.addAll(canvas.wrap(line.text(), Canvas.NORMAL, CHAT_WIDTH));
            } else if (line.time() >= since) {
                kills.add(line.text());
            }
        }
        float y = MAP_SIZE + 2 * MARGIN;
        for (String kill : last(kills, FEED_LINES)) {
            float width = Math.min(NetGraph.WIDTH, canvas.measure(kill, Canvas.SMALL));
            canvas.ink(Palette.PANEL, 0.7f).rectangle(canvas.width() - MARGIN - width - 6, y, width + 8, LINE - 2);
            canvas.ink(Palette.TEXT).text(kill, canvas.width() - MARGIN - width - 2, y, Canvas.SMALL, width);
            y += LINE - 2;
        }
        lines(canvas.ink(Palette.GOOD), last(chat, 2 * FEED_LINES), chatBottom);
    }

    /** The line that is being typed, above an edge. Returns its top. */
    static float draft(Canvas canvas, String text, float bottom) {
        List<String> lines = canvas.wrap("Say: " + text + "_", Canvas.NORMAL, CHAT_WIDTH);
        float height = lines.size() * LINE + 4;
        canvas.ink(Palette.PANEL)
                .rectangle(canvas.width() - MARGIN - CHAT_WIDTH - 4, bottom - height, CHAT_WIDTH + 8, height);
        lines(canvas.ink(Palette.TEXT), lines, bottom - 2);
        return bottom - height;
    }

    /** The best players, and the viewer in the last line if it is not among them. */
    static void scores(Canvas canvas, Scoreboard scoreboard, long viewer) {
        List<Scoreboard.Standing> all = scoreboard.standings();
        int own = all.stream().map(Scoreboard.Standing::entity).toList().indexOf(viewer);
        int shown = Math.min(SCORE_LINES, all.size());
        float left = canvas.width() / 2 - 170;
        float y = canvas.height() * 0.2f;
        canvas.ink(Palette.PANEL).rectangle(left, y - 8, 340, (shown + 1) * LINE + 20);
        scoreLine(
                canvas.ink(Palette.FAINT),
                left,
                y,
                "",
                all.size() + " playing",
                all.stream().anyMatch(player -> player.side() != null) ? "Flags" : "",
                "Frags",
                "Deaths");
        for (int line = 0; line < shown; line++) {
            int place = line == shown - 1 ? Math.max(line, own) : line;
            Scoreboard.Standing player = all.get(place);
            y += LINE;
            canvas.ink(Palette.ofPlayer(player.entity(), player.side())).rectangle(left + 38, y + 8, 4, 10);
            canvas.ink(place == own ? Palette.ACCENT : Palette.TEXT);
            scoreLine(
                    canvas,
                    left,
                    y + 4,
                    place + 1,
                    player.name(),
                    player.side() == null ? "" : player.captures(),
                    player.frags(),
                    player.deaths());
        }
    }

    /** The viewer's frags and rank, at the top. */
    private static void standing(Canvas canvas, Scoreboard scoreboard, long viewer) {
        List<Scoreboard.Standing> all = scoreboard.standings();
        for (int place = 0; place < all.size(); place++) {
            if (all.get(place).entity() == viewer) {
                float middle = canvas.width() / 2;
                canvas.ink(Palette.TEXT)
                        .textCentred(String.valueOf(all.get(place).frags()), middle, 4, Canvas.LARGE);
                canvas.ink(Palette.FAINT)
                        .textCentred("frags, place " + (place + 1) + " of " + all.size(), middle, 34, Canvas.SMALL);
            }
        }
    }

    /** A headline and its explanation, across the middle of the window. */
    static void notice(Canvas canvas, Color colour, String headline, String... sentences) {
        List<String> lines = Stream.of(sentences)
                .flatMap(sentence -> canvas.wrap(sentence, Canvas.NORMAL, 520).stream())
                .toList();
        float y = canvas.height() * 0.38f;
        canvas.ink(Palette.PANEL).rectangle(0, y, canvas.width(), 54 + lines.size() * LINE);
        canvas.ink(colour).textCentred(headline, canvas.width() / 2, y + 8, Canvas.LARGE);
        for (int i = 0; i < lines.size(); i++) {
            canvas.ink(Palette.TEXT).textCentred(lines.get(i), canvas.width() / 2, y + 44 + i * LINE, Canvas.NORMAL);
        }
    }

    /** Keys and what they do, in turn, above an edge. Returns the top of the strip. */
    static float legend(Canvas canvas, List<String> keysAndMeanings, float bottom) {
        float top = bottom - 21;
        canvas.ink(Palette.PANEL).rectangle(0, top, canvas.width(), 21);
        float x = MARGIN;
        for (int i = 0; i < keysAndMeanings.size(); i += 2) {
            x = canvas.ink(Palette.ACCENT).text(keysAndMeanings.get(i), x, top + 3, Canvas.SMALL) + 4;
            x = canvas.ink(Palette.FAINT).text(keysAndMeanings.get(i + 1), x, top + 3, Canvas.SMALL) + 11;
        }
        return top;
    }

    private static void lines(Canvas canvas, List<String> lines, float bottom) {
        for (int i = 0; i < lines.size(); i++) {
            canvas.text(
                    lines.get(i),
                    canvas.width() - MARGIN - CHAT_WIDTH,
                    bottom - (lines.size() - i) * LINE,
                    Canvas.NORMAL,
                    CHAT_WIDTH);
        }
    }

    private static void scoreLine(
            Canvas canvas,
            float left,
            float y,
            Object place,
            String name,
            Object captures,
            Object frags,
            Object deaths) {
        canvas.textEndingAt(place.toString(), left + 30, y, Canvas.NORMAL);
        canvas.text(name, left + 48, y, Canvas.NORMAL, captures.equals("") ? 175 : 130);
        canvas.textEndingAt(captures.toString(), left + 218, y, Canvas.NORMAL);
        canvas.textEndingAt(frags.toString(), left + 268, y, Canvas.NORMAL);
        canvas.textEndingAt(deaths.toString(), left + 328, y, Canvas.NORMAL);
    }

    private static void nameTag(Canvas canvas, Picture picture, Scene scene, Fighter viewer, Fighter other) {
        float nearness = 1 - viewer.feet().dst(other.feet()) / NAME_RANGE_UNITS;
        Vector3 at = nearness > 0 ? picture.onScreen(other.above(Fighter.HEIGHT_UNITS), scene) : null;
        if (at != null) {
            float width = Math.min(NAME_WIDTH, canvas.measure(other.name(), Canvas.SMALL));
            canvas.ink(other.colour(), 3 * nearness)
                    .text(
                            other.name(),
                            at.x * canvas.width() - width / 2,
                            at.y * canvas.height() - LINE,
                            Canvas.SMALL,
                            width);
        }
    }

    private static void mapMark(Canvas canvas, Fighter viewer, Fighter marked) {
        Vector2 at = onMap(canvas, viewer, marked.feet());
        canvas.arrow(at.x, at.y, marked.yaw() - viewer.yaw(), 5.5f);
    }

    private static void mapMark(Canvas canvas, Fighter viewer, Scene.PickupSpot pickup) {
        Vector2 at = onMap(canvas, viewer, pickup.centre());
        canvas.ink(Palette.HAZE).rectangle(at.x - 3, at.y - 3, 6, 6);
        canvas.ink(Palette.PICKUP, pickup.isTaken() ? 0.2f : 1).rectangle(at.x - 2, at.y - 2, 4, 4);
    }

    static Vector2 onMap(Canvas canvas, Fighter viewer, Vector3 place) {
        Vector2 offset = new Vector2(place.x - viewer.feet().x, place.y - viewer.feet().y)
                .rotateRad(MathUtils.HALF_PI - viewer.yaw())
                .scl(MAP_SIZE / MAP_SPAN_UNITS);
        // What is beyond the map sits on its rim.
        offset.scl(Math.min(1, (MAP_SIZE / 2 - 4) / Math.max(Math.abs(offset.x), Math.abs(offset.y))));
        return new Vector2(canvas.width() - MARGIN - MAP_SIZE / 2 + offset.x, MARGIN + MAP_SIZE / 2 - offset.y);
    }

    private static List<String> last(List<String> lines, int count) {
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }
}
