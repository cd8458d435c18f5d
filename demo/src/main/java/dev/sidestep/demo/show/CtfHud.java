package dev.sidestep.demo.show;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.sidestep.demo.ctf.Flag;
import dev.sidestep.demo.ctf.Inventory;
import dev.sidestep.demo.ctf.Side;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.CtfModels;
import dev.sidestep.demo.picture.CtfScene;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.picture.Picture;
import java.util.List;
import java.util.Locale;

/** The display of capture the flag: the score and the round, the inventory, and where the flags and markers are. */
final class CtfHud {
    private static final float SCORE_WIDTH = 64;
    private static final float CLOCK_WIDTH = 76;
    private static final float SCORE_HEIGHT = 48;
    private static final float SLOT_WIDTH = 76;
    private static final float SLOT_HEIGHT = 20;
    private static final float PIN_SIZE = 6;

    private CtfHud() {}

    /** Call it after the map is drawn. */
    static void draw(Canvas canvas, Picture picture, Fighter viewer, CtfScene scene) {
        for (CtfScene.Banner flag : scene.flags()) {
            mapFlag(canvas, viewer, flag);
            if (flag.carrier() != viewer.entity()) {
                pin(
                        canvas.ink(Palette.of(flag.side())),
                        picture,
                        flag.foot().cpy().add(0, 0, CtfModels.POLE_UNITS + 12),
                        caption(flag, scene.side()));
            }
        }
        for (Vector3 marker : scene.markers()) {
            Vector2 at = Hud.onMap(canvas, viewer, marker);
            diamond(canvas.ink(Palette.TEXT), at.x, at.y, 4);
            pin(canvas, picture, marker, Math.round(marker.dst(viewer.feet())) + " units");
        }
        score(canvas, scene, viewer);
        inventory(canvas, scene.inventory());
    }

    private static String caption(CtfScene.Banner flag, Side viewers) {
        boolean isOwn = flag.side() == viewers;
        return switch (flag.state()) {
            case HOME -> isOwn ? "Base" : "Take";
            case CARRIED -> isOwn ? "Chase" : "Escort";
            case DROPPED -> isOwn ? "Return" : "Take";
        };
    }

    private static void score(Canvas canvas, CtfScene scene, Fighter viewer) {
        CtfScene.Tally round = scene.round();
        float middle = canvas.width() / 2;
        canvas.ink(Palette.PANEL)
                .rectangle(middle - CLOCK_WIDTH / 2 - SCORE_WIDTH, 4, CLOCK_WIDTH + 2 * SCORE_WIDTH, SCORE_HEIGHT);
        canvas.ink(Palette.TEXT)
                .textCentred(
                        String.format(Locale.ROOT, "%d:%02d", round.secondsLeft() / 60, round.secondsLeft() % 60),
                        middle,
                        12,
                        Canvas.NORMAL);
        canvas.ink(Palette.FAINT).textCentred("Round " + round.number(), middle, 34, Canvas.SMALL);
        for (CtfScene.Banner flag : scene.flags()) {
            Color colour = Palette.of(flag.side());
            float x = middle + (flag.side() == Side.RED ? -1 : 1) * (CLOCK_WIDTH + SCORE_WIDTH) / 2;
            canvas.ink(colour).textCentred(String.valueOf(round.captures(flag.side())), x, 4, Canvas.LARGE);
            if (flag.side() == scene.side()) {
                canvas.rectangle(x - SCORE_WIDTH / 2, 4 + SCORE_HEIGHT, SCORE_WIDTH, 3);
            }
            canvas.ink(flag.state() == Flag.State.HOME ? Palette.FAINT : Palette.WARNING)
                    .textCentred(flag.state().name().toLowerCase(Locale.ROOT), x, 34, Canvas.SMALL);
            if (flag.carrier() == viewer.entity()) {
                headline(canvas, colour, "You have the flag", Canvas.NORMAL);
            }
        }
        if (round.isOver()) {
            Side winner = round.leader();
            headline(
                    canvas,
                    winner == null ? Palette.TEXT : Palette.of(winner),
                    winner == null ? "A draw" : winner.title() + " wins",
                    Canvas.LARGE);
        }
    }

    private static void headline(Canvas canvas, Color colour, String text, float size) {
        float width = canvas.measure(text, size) + 24;
        float top = SCORE_HEIGHT + 10;
        canvas.ink(Palette.PANEL).rectangle((canvas.width() - width) / 2, top, width, size + 10);
        canvas.ink(colour).textCentred(text, canvas.width() / 2, top + 1, size);
    }

    /** A column to the left of the map. */
    private static void inventory(Canvas canvas, List<Inventory.Item> items) {
        float left = canvas.width() - 2 * Hud.MARGIN - Hud.MAP_SIZE - SLOT_WIDTH;
        for (int slot = 0; slot < items.size(); slot++) {
            float top = Hud.MARGIN - 2 + slot * (SLOT_HEIGHT + 2);
            Inventory.Item item = items.get(slot);
            canvas.ink(Palette.PANEL, item == Inventory.Item.NOTHING ? 0.5f : 1)
                    .rectangle(left, top, SLOT_WIDTH, SLOT_HEIGHT);
            if (item != Inventory.Item.NOTHING) {
                boolean isGrenade = item == Inventory.Item.GRENADE;
                canvas.ink(isGrenade ? Palette.WARNING : Palette.PICKUP)
                        .textCentred(
                                isGrenade ? "Grenade" : "Power cell", left + SLOT_WIDTH / 2, top + 3, Canvas.SMALL);
            }
        }
    }

    private static void mapFlag(Canvas canvas, Fighter viewer, CtfScene.Banner flag) {
        Vector2 home = Hud.onMap(canvas, viewer, flag.home());
        canvas.ink(Palette.of(flag.side()), 0.6f).rectangle(home.x - 5, home.y - 5, 10, 10);
        Vector2 at = Hud.onMap(canvas, viewer, flag.foot());
        canvas.ink(Palette.TEXT).rectangle(at.x - 1, at.y - 11, 10, 7);
        canvas.rectangle(at.x - 1, at.y - 11, 2, 12);
        canvas.ink(Palette.of(flag.side())).rectangle(at.x + 1, at.y - 10, 7, 5);
    }

    /** Points a place out in the present ink, even behind a wall. */
    private static void pin(Canvas canvas, Picture picture, Vector3 place, String caption) {
        Vector3 at = picture.throughWalls(place);
        if (at != null) {
            diamond(canvas, at.x * canvas.width(), at.y * canvas.height(), PIN_SIZE);
            canvas.textCentred(caption, at.x * canvas.width(), at.y * canvas.height() - PIN_SIZE - 16, Canvas.SMALL);
        }
    }

    private static void diamond(Canvas canvas, float x, float y, float size) {
        for (int hand = -1; hand <= 1; hand += 2) {
            canvas.line(x + hand * size, y, x, y - size, 2);
            canvas.line(x + hand * size, y, x, y + size, 2);
        }
    }
}
