package dev.sidestep.demo.game;

import dev.sidestep.demo.ctf.CtfEvents;
import dev.sidestep.demo.ctf.Grenade;
import dev.sidestep.demo.world.Bot;
import dev.sidestep.demo.world.Ground;
import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.movement.RayCast;
import dev.sidestep.netcode.Cell;
import dev.sidestep.netcode.CellHandler;
import dev.sidestep.netcode.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The server's game code for the arena: everything that happens between ticks. */
final class ArenaHandler implements CellHandler {
    /** Any more NPCs play without a line on the scoreboard. */
    private static final int MAX_LISTED_NPCS = 64;

    private final Instagib instagib;
    private final Lobby lobby;
    private final double predictWithinUnits;
    private final Random random;
    private final Players players = new Players();
    private final List<Runnable> npcs = new ArrayList<>();
    private final Announcer announcer;
    private final Lineup lineup;
    private final Referee referee;
    private final PartKeeper partKeeper;

    ArenaHandler(Instagib instagib, Lobby lobby, long seed, boolean lagCompensation, double predictWithinUnits) {
        this.instagib = instagib;
        this.lobby = lobby;
        this.predictWithinUnits = predictWithinUnits;
        random = new Random(seed);
        announcer = new Announcer(instagib);
        lineup = instagib.isCtf()
                ? new TeamLineup(instagib, random)
                : new Spawner(instagib, Ground.starts(instagib.rules()), random);
        referee = new Referee(instagib, players, lagCompensation);
        partKeeper = new PartKeeper(instagib.rules().level(), players);
    }

    /** Makes the moving parts, the flags if the mode has any, and the NPCs. */
    void populate(Cell cell, int count) {
        Simulation simulation = cell.simulation();
        instagib.rules().spawnMovingParts(simulation);
        lineup.prepare(simulation);
        Survey survey = instagib.isCtf() ? new Survey(instagib, simulation) : null;
        RayCast sharedRay = new RayCast();
        for (int i = 0; i < count; i++) {
            long body = spawnPlayer(cell);
            Senses senses = new Senses(simulation, instagib, body, sharedRay);
            Mind mind = newMind(senses, survey);
            Bot.Sink inputs = (field, value) -> simulation.set(body, field, value);
            npcs.add(() -> mind.tick(inputs));
            if (i < MAX_LISTED_NPCS) {
                announcer.introduce(cell, body, "NPC " + (i + 1));
            }
        }
    }

    @Override
    public void onJoin(Cell cell, Connection member) {
        member.setAvatar(spawnPlayer(cell));
        announcer.introduce(cell, member.avatar(), lobby.takeName(member));
    }

    @Override
    public void onLeave(Cell cell, Connection member) {
        players.remove(member.avatar());
        lineup.remove(cell.simulation(), member.avatar());
        announcer.seeOff(member.avatar());
    }

    @Override
    public void onMessage(Cell cell, Connection member, Record message) {
        if (message instanceof Messages.PredictNearby wish) {
            double units = wish.on() ? predictWithinUnits : 0;
            member.setPredictionRadius(units);
            member.send(new Messages.PredictingWithin(units));
        } else {
            announcer.hear(cell, member, message);
        }
    }

    @Override
    public void beforeTick(Cell cell) {

        if (cell.simulation().tick() % instagib.game().tickRateHz() == 0) {
            lobby.passSecond();
            partKeeper.sendBackIdleParts(cell.simulation());
        }
        for (int i = 0; instagib.hasWeapons() && i < players.size(); i++) {
            lineup.respawnIfDue(cell.simulation(), players.get(i));
        }
        for (int i = 0; i < npcs.size(); i++) {
            npcs.get(i).run();
        }
    }

    @Override
    public void onEvent(Cell cell, Event event) {
        if (event.is(GameEvents.SHOT)) {
            referee.judgeShot(cell, event);
        } else if (event.is(GameEvents.BURST)) {
            referee.judgeBurst(
                    cell.simulation(),
                    event.get(GameEvents.SHOOTER),
                    event.get(GameEvents.X),
                    event.get(GameEvents.Y),
                    event.get(GameEvents.Z));
        } else if (event.is(CtfEvents.BLAST)) {
            referee.judgeBurst(
                    cell.simulation(),
                    event.get(CtfEvents.THROWER),
                    event.get(CtfEvents.X),
                    event.get(CtfEvents.Y),
                    event.get(CtfEvents.Z));
        } else if (event.is(CtfEvents.ROUND_BEGAN)) {
            lineUp(cell.simulation());
        } else if (event.is(GameEvents.KILLED)) {
            announcer.reportKill(cell, event.get(GameEvents.SHOOTER), event.source());
        }
    }

    /** Everyone starts a round alive on their own half, with nothing left in the air. */
    private void lineUp(Simulation simulation) {
        simulation.forEach(Grenade.class, simulation::despawn);
        if (instagib.hasWeapons()) {
            simulation.forEach(Projectile.class, simulation::despawn);
        }
        for (int i = 0; i < players.size(); i++) {
            lineup.respawn(simulation, players.get(i));
            if (instagib.hasWeapons()) {
                simulation.set(players.get(i), Life.HIT_BY, Simulation.NO_ENTITY);
            }
        }
    }

    private Mind newMind(Senses senses, @Nullable Survey survey) {
        if (survey != null) {
            return new Raider(senses, survey, random.nextLong());
        }
        return Ground.isMeshes(instagib.rules().level())
                ? new RamblingPlayer(senses, players, random.nextLong())
                : new Npc(senses, players, random.nextLong());
    }

    private long spawnPlayer(Cell cell) {
        long player = lineup.spawn(cell.simulation());
        players.add(player);
        return player;
    }
}
