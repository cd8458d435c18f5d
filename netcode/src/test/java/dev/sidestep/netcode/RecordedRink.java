package dev.sidestep.netcode;

import dev.sidestep.ecs.Event;
import dev.sidestep.ecs.Simulation;
import dev.sidestep.netcode.Pucks.Pilot;
import dev.sidestep.netcode.Pucks.Puck;
import dev.sidestep.netcode.recording.Recorder;
import dev.sidestep.netcode.testing.Diagnostics;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A match of pucks in which server code meddles at every point that it can, with what each tick came to. */
final class RecordedRink implements CellHandler {
    record Call(String text) {}

    static final MessageTypes MESSAGES =
            MessageTypes.builder().reliable(Call.class).build();
    static final long START_TICK = (1L << 32) - 100;

    final Map<Long, Long> hashes = new HashMap<>();
    final List<String> events = new ArrayList<>();
    final List<String> calls = new ArrayList<>();
    final Stepper stepper;

    private final Random random = new Random(1);
    private final List<Long> pilots = new ArrayList<>();

    RecordedRink() {
        stepper = new Stepper(
                1,
                Pucks.builder().build(),
                server -> server.messages(MESSAGES),
                cell -> Diagnostics.startTick(cell.handler(this).setup(new byte[] {1, 2, 3}), START_TICK));
    }

    static RecordedRink record(Path file, int millis) {
        RecordedRink rink = new RecordedRink();
        Recorder recorder = Recorder.builder(file).waitForDisk(true).start(rink.stepper.cell);
        try (recorder) {
            rink.stepper.runMillis(millis);
        }
        return rink;
    }

    static String describe(Event event) {
        return event + (event.is(Pucks.LANDED) ? " at " + event.get(Pucks.SPEED) : "");
    }

    @Override
    public void beforeTick(Cell cell) {
        Simulation world = cell.simulation();
        if (pilots.size() < 3) {
            pilots.add(world.spawn(Puck.class, Pilot.class));
        }
        long pilot = pilots.get(random.nextInt(pilots.size()));
        world.set(pilot, Pilot.PUSH_X, random.nextInt(3) - 1);
        world.set(pilot, Pilot.AIM, random.nextInt() << 16);
        world.set(pilot, Pilot.HOP, random.nextInt(8) == 0 ? 1 : 0);
        world.set(pilot, Pilot.FIRE, random.nextInt(8) == 0 ? 1 : 0);
        if (random.nextInt(25) == 0) {
            world.emit(Pucks.HOPPED, pilot);
            cell.broadcast(new Call("call " + calls.size()));
            calls.add("call " + calls.size() + " at " + (world.tick() + 1));
        }
    }

    @Override
    public void onEvent(Cell cell, Event event) {
        events.add(describe(event));
        if (event.is(Pucks.LANDED)) {
            cell.simulation().set(event.source(), Pilot.SECRET, random.nextLong());
        }
    }

    @Override
    public void afterTick(Cell cell) {
        Simulation world = cell.simulation();
        if (random.nextInt(40) == 0) {
            world.despawn(pilots.remove(0));
        }
        hashes.put(world.tick(), world.hash());
    }
}
