package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.math.Rectangle;
import dev.sidestep.demo.game.Instagib;
import dev.sidestep.demo.game.Scoreboard;
import dev.sidestep.demo.game.Viewing;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Effects;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.picture.Picture;
import dev.sidestep.demo.picture.Scene;
import dev.sidestep.demo.show.Switchboard.Dial;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.component.Body;
import dev.sidestep.netcode.recording.Playback;
import dev.sidestep.netcode.recording.Recording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Watching: the keys and the timeline move a {@link Playback}, and each frame draws it. */
public final class RecordedGame implements Show {
    private static final int SEEK_SECONDS = 5;
    private static final float TIMELINE_HEIGHT = 34;
    private static final List<String> LEGEND = List.of(
            "Space",
            "pause",
            "Left, Right",
            SEEK_SECONDS + " seconds",
            "Comma, Period",
            "one tick",
            "Home",
            "start",
            "Click",
            "seek",
            "Up, Down",
            "player",
            "Tab",
            "scores",
            "Esc",
            "close");

    private final Host host;
    private final Set<Integer> keysDown = new HashSet<>();
    private final Recording recording;
    private final Instagib instagib;
    private final Scoreboard scoreboard;
    private final Effects effects = new Effects();
    private final Switchboard board = new Switchboard();
    private final Dial<Integer> speedPercent = board.add(
            Keys.NUM_1, "Speed", new Dial<>(100, List.of(100, 200, 400, 10, 25, 50), percent -> percent + " %"));
    private final Playback playback;
    private long followed = Simulation.NO_ENTITY;
    private boolean isPaused;
    private float playedSeconds;

    /** Where the timeline was last drawn, as shares of the window. */
    private final Rectangle timeline = new Rectangle();

    public RecordedGame(Recording recording, Instagib instagib, Host host) {
        this.host = host;
        this.recording = recording;
        this.instagib = instagib;
        Viewing viewing = new Viewing(recording, instagib, event -> effects.show(event, followed));
        playback = viewing.playback();
        scoreboard = viewing.scoreboard();
    }

    @Override
    public void update(float seconds) {
        playedSeconds = isPaused ? 0 : seconds * speedPercent.value() / 100;
        playback.advance((long) (playedSeconds * 1e9));
        if (!playback.simulation().exists(followed)) {
            follow(0);
        }
    }

    @Override
    public void draw(Picture picture, Canvas canvas, float seconds) {
        SimulationReader simulation = playback.simulation();
        if (simulation.exists(followed)) {
            Fighter viewer = Fighter.of(followed, playback::getDouble, scoreboard);
            Scene scene = Scene.of(instagib, simulation, playback::getDouble, playback.shownTick(), scoreboard, viewer);
            float charge = Gauges.charge(simulation, followed, instagib);
            picture.draw(scene, effects, playedSeconds, charge);
            Hud.begin(canvas, picture, scene, scoreboard);
            Hud.sights(canvas, viewer, charge, 0);

            float bottom = drawTimeline(canvas, "Following " + viewer.name()) - Hud.MARGIN;
            Gauges.draw(canvas, simulation, followed, instagib, canvas.width() / 2, bottom);
            Hud.feed(canvas, scoreboard, Hud.feedStart(simulation), bottom);
        } else {
            canvas.begin();
            drawTimeline(canvas, "Nobody is in the arena at this moment");
        }
        board.draw(canvas, Hud.MARGIN, Hud.MARGIN);
        if (keysDown.contains(Keys.TAB)) {
            Hud.scores(canvas, scoreboard, followed);
        } else if (playback.isAtEnd()) {
            String headline = recording.isComplete() ? "The end" : "The recording was cut short here";
            Hud.notice(
                    canvas,
                    recording.isComplete() ? Palette.ACCENT : Palette.WARNING,
                    headline,
                    "Press Home to watch it again.");
        }
        canvas.end();
    }

    /** Returns its top. */
    private float drawTimeline(Canvas canvas, String caption) {
        float top = Hud.legend(canvas, LEGEND, canvas.height()) - TIMELINE_HEIGHT;
        float width = canvas.width() - 2 * Hud.MARGIN;
        long played = playback.tick() - recording.firstTick();
        String time = (isPaused ? "Paused at tick " + playback.tick() + "    " : "") + clock(played) + " / "
                + clock(length());
        canvas.ink(Palette.PANEL).rectangle(0, top, canvas.width(), TIMELINE_HEIGHT);
        canvas.ink(Palette.TEXT).text(caption, Hud.MARGIN, top + 4, Canvas.NORMAL, width / 2);
        canvas.textEndingAt(time, Hud.MARGIN + width, top + 4, Canvas.NORMAL);
        canvas.ink(Palette.STEEL).rectangle(Hud.MARGIN, top + 25, width, 5);
        canvas.ink(Palette.ACCENT).rectangle(Hud.MARGIN, top + 25, width * played / Math.max(1, length()), 5);
        timeline.set(Hud.MARGIN / canvas.width(), top / canvas.height(), width / canvas.width(), 1);
        return top;
    }

    @Override
    public void keyDown(int key) {
        keysDown.add(key);
        long leap = (long) SEEK_SECONDS * recording.tickRateHz();
        switch (key) {
            case Keys.SPACE -> isPaused = !isPaused;
            case Keys.LEFT -> seek(playback.tick() - leap);
            case Keys.RIGHT -> seek(playback.tick() + leap);
            case Keys.HOME -> seek(recording.firstTick());
            case Keys.COMMA, Keys.PERIOD -> {
                isPaused = true;
                seek(playback.tick() + (key == Keys.COMMA ? -1 : 1));
            }
            case Keys.UP -> follow(-1);
            case Keys.DOWN -> follow(1);
            case Keys.ESCAPE -> host.close();
            default -> board.press(key, keysDown.contains(Keys.SHIFT_LEFT) || keysDown.contains(Keys.SHIFT_RIGHT));
        }
    }

    @Override
    public void keyUp(int key) {
        keysDown.remove(key);
    }

    @Override
    public void focusLost() {
        keysDown.clear();
    }

    @Override
    public void dragged(float x, float y) {
        if (y >= timeline.y) {
            double share = (x - timeline.x) / timeline.width;
            seek(recording.firstTick() + Math.round(share * length()));
        }
    }

    private void seek(long tick) {
        effects.clear();
        playback.seek(tick);
    }

    /** Moves on by some players, in the order of their ids. With nobody followed it takes the first. */
    private void follow(int step) {
        List<Long> players = new ArrayList<>();
        playback.simulation().forEach(Body.class, players::add);
        players.sort(null);
        if (!players.isEmpty()) {
            followed = players.get(Math.floorMod(Math.max(0, players.indexOf(followed)) + step, players.size()));
        }
    }

    private long length() {
        return recording.lastTick() - recording.firstTick();
    }

    private String clock(long ticks) {
        long seconds = ticks / recording.tickRateHz();
        return String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60);
    }
}
