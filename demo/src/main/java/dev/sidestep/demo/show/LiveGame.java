package dev.sidestep.demo.show;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.demo.game.Messages;
import dev.sidestep.demo.graphics.Canvas;
import dev.sidestep.demo.picture.Fighter;
import dev.sidestep.demo.picture.Palette;
import dev.sidestep.demo.picture.Picture;
import dev.sidestep.demo.picture.Scene;
import dev.sidestep.demo.report.Report;
import dev.sidestep.demo.run.Reconnector;
import dev.sidestep.ecs.SimulationReader;
import dev.sidestep.movement.DoomRules;
import dev.sidestep.netcode.status.DisconnectReason;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Playing: keys and mouse go to the {@link Player}, and each frame polls its client and draws the view. */
public final class LiveGame implements Show, AutoCloseable {

    private static final float WORRYING_SILENCE_SECONDS = 1;
    private static final List<String> LEGEND = List.of(
            "WASD",
            "run",
            "Double tap",
            "dodge",
            "Space",
            "jump",
            "Left click",
            "shoot",
            "Right click",
            "launch",
            "Tab",
            "scores",
            "Enter",
            "chat",
            "Esc",
            "free mouse",
            "H",
            "hide");
    private static final List<String> DOOM_LEGEND =
            Stream.concat(LEGEND.stream().limit(2), LEGEND.stream().skip(6)).toList();

    private static final List<String> CTF_LEGEND =
            List.of("Q", "mark for your team", "G", "throw a grenade", "F", "spend a power cell");

    private final Player player;
    private final String serverName;
    private final Host host;
    private final SimulatedLink link;
    private final NetSwitches switches;
    private final ChatBox chat;

    /** Kept from the events, since the keyboard's own state is that of the end of the frame. */
    private final Set<Integer> keysDown = new HashSet<>();

    private boolean showsHelp = true;

    /** Starts to connect. */
    public LiveGame(Seat seat, Host host) {
        this.host = host;
        serverName = seat.serverName();
        link = new SimulatedLink(seat.conditions(), seat.seed());
        player = new Player(
                seat.name(),
                seat.remoteMode(),
                () -> seat.clients().apply(link.open(seat.transports().get())));
        switches = new NetSwitches(seat.conditions(), seat.remoteMode());
        chat = new ChatBox(host, text -> player.client.send(new Messages.Say(text)));
    }

    /** Moves the simulated link along between updates, as a real network would. */
    public void flushLink() {
        link.flush(System.nanoTime());
    }

    /** Whether the server ever let the player in. */
    public boolean hasJoined() {
        return player.connection.client().cellName().isPresent();
    }

    /** Why there is no connection now, as a phrase, if there is none. */
    public Optional<String> loss() {
        return Optional.ofNullable(player.loss());
    }

    /** Why the player was refused or is gone for good, if so. */
    public Optional<DisconnectReason> end() {
        return Optional.ofNullable(player.connection.end()).map(Reconnector.Loss::reason);
    }

    /** The figures of the game so far. */
    public Report report() {
        return player.report();
    }

    /** Whether keys go to the line of chat. */
    public boolean isChatting() {
        return chat.draft() != null;
    }

    /** Replaces the line of chat, for a host that edits text by itself. */
    public void retype(String text) {
        chat.retype(text);
    }

    /** Says goodbye to the server. */
    @Override
    public void close() {
        player.close();
    }

    @Override
    public void update(float seconds) {
        player.poll(System.nanoTime(), seconds);
        if (player.farewell != null && host.hasMouse()) {
            letGo();
        }
    }

    @Override
    public boolean isLoading() {
        return player.farewell == null && !player.isInArena();
    }

    @Override
    public void draw(Picture picture, Canvas canvas, float seconds) {
        if (player.isInArena()) {
            switches.applyTo(player);
            Scene scene = player.scene(switches.ghosts.value());
            float charge = Gauges.charge(player.client.simulation(), player.client.avatar(), player.guest.instagib());
            picture.draw(scene, player.effects, seconds, charge);
            Hud.begin(canvas, picture, scene, player.guest.scoreboard());
            Hud.sights(canvas, scene.viewer(), charge, player.fragFade);
            drawPanels(canvas, scene);
            drawMiddle(canvas, scene.viewer());
        } else {
            canvas.begin();
        }
        drawConnection(canvas);
        canvas.end();
    }

    private void drawPanels(Canvas canvas, Scene scene) {
        SimulationReader simulation = player.client.simulation();
        long self = player.client.avatar();
        float bottom = canvas.height() - Hud.MARGIN;
        if (showsHelp) {
            switches.board.draw(canvas, Hud.MARGIN, Hud.MARGIN);
            float top = Hud.legend(canvas, scene.rules() instanceof DoomRules ? DOOM_LEGEND : LEGEND, canvas.height());
            if (scene.ctf() != null) {
                top = Hud.legend(
                        canvas, player.guest.instagib().hasWeapons() ? CTF_LEGEND : CTF_LEGEND.subList(0, 2), top);
            }
            bottom = top - Hud.MARGIN;
        }
        if (switches.graph.value()) {
            player.graph.draw(canvas, Hud.MARGIN, bottom);
        }
        if (switches.gauges.value()) {
            Gauges.draw(canvas, simulation, self, player.guest.instagib(), canvas.width() / 2, bottom);
        }
        String draft = chat.draft();
        long since = draft != null ? Long.MIN_VALUE : Hud.feedStart(simulation);
        Hud.feed(canvas, player.guest.scoreboard(), since, draft != null ? Hud.draft(canvas, draft, bottom) : bottom);
    }

    private void drawMiddle(Canvas canvas, Fighter self) {
        float x = canvas.width() / 2;
        float y = canvas.height() / 2;
        if (player.connection.loss() != null) {
            return;
        }
        if (self.isAlive()) {

            canvas.ink(Palette.WARNING, 2 * player.fragFade)
                    .textCentred("You fragged " + player.victim, x, y - 70, Canvas.NORMAL);
        } else {

            canvas.ink(Palette.TEXT).textCentred(player.causeOfDeath, x, canvas.height() * 0.13f, Canvas.NORMAL);
        }
        if (keysDown.contains(Keys.TAB) || !self.isAlive()) {
            Hud.scores(canvas, player.guest.scoreboard(), self.entity());
        } else if (!host.hasMouse()) {
            canvas.ink(Palette.PANEL).rectangle(x - 90, y + 36, 180, 26);
            canvas.ink(Palette.TEXT).textCentred("Click to take the mouse", x, y + 40, Canvas.NORMAL);
        }
    }

    private void drawConnection(Canvas canvas) {
        String farewell = player.farewell;
        if (farewell != null) {
            String headline = hasJoined() ? "Disconnected" : "Could not join";
            String sentence = farewell.substring(0, 1).toUpperCase(Locale.ROOT) + farewell.substring(1) + ".";
            Hud.notice(canvas, Palette.BAD, headline, sentence, "Press Esc to close.");
        } else if (player.connection.isReconnecting()) {
            Hud.notice(
                    canvas,
                    Palette.WARNING,
                    "Reconnecting",
                    "Nothing has come from " + serverName + " for " + (int) player.silentSeconds() + " s.");
        } else if (!player.isInArena()) {
            Hud.notice(
                    canvas,
                    Palette.ACCENT,
                    "Sidestep",
                    player.client.isInCell() ? "Entering the arena" : "Connecting to " + serverName);
        } else if (player.silentSeconds() > WORRYING_SILENCE_SECONDS) {
            Hud.notice(
                    canvas,
                    Palette.WARNING,
                    "Connection interrupted",
                    "Nothing has come from the server for " + (int) player.silentSeconds() + " s.");
        } else if (player.stall.stalledSeconds() > WORRYING_SILENCE_SECONDS) {
            Hud.notice(
                    canvas,
                    Palette.WARNING,
                    "Play has stalled",
                    player.stall.hasSnapshots()
                            ? "The round trip is too long for your input to count."
                            : "The server answers, but sends no game.");
        }
    }

    @Override
    public void keyDown(int key) {
        keysDown.add(key);
        if (key == Keys.ESCAPE && player.farewell != null) {
            host.close();
        } else if (chat.keyDown(key, isDown(Keys.CONTROL_LEFT, Keys.CONTROL_RIGHT) || keysDown.contains(Keys.SYM))) {
            steer(Pilot::releaseAll);
        } else if (key == Keys.ESCAPE) {
            letGo();
        } else if (key == Keys.H) {
            showsHelp = !showsHelp;
        } else {
            switches.press(key, isDown(Keys.SHIFT_LEFT, Keys.SHIFT_RIGHT), player, link);
            steer(pilot -> pilot.key(key, true));
        }
    }

    @Override
    public void keyUp(int key) {
        keysDown.remove(key);
        steer(pilot -> pilot.key(key, false));
    }

    @Override
    public void typed(int codePoint) {
        chat.type(codePoint);
    }

    /** The click that takes the mouse does not shoot. */
    @Override
    public void buttonDown(int button) {
        if (host.hasMouse()) {
            steer(pilot -> pilot.key(Pilot.keyOf(button), true));
        } else {
            host.takeMouse(true);
        }
    }

    @Override
    public void buttonUp(int button) {
        steer(pilot -> pilot.key(Pilot.keyOf(button), false));
    }

    @Override
    public void mouseMoved(int right, int down) {
        if (host.hasMouse()) {
            steer(pilot -> pilot.turn(right, down));
        }
    }

    @Override
    public void focusLost() {
        keysDown.clear();
        letGo();
    }

    private void letGo() {
        host.takeMouse(false);
        steer(Pilot::releaseAll);
    }

    private boolean isDown(int key, int twin) {
        return keysDown.contains(key) || keysDown.contains(twin);
    }

    private void steer(Consumer<Pilot> action) {
        if (player.pilot != null) {
            action.accept(player.pilot);
        }
    }
}
