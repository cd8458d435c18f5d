package quarry;

import dev.sidestep.ecs.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Plays the example in floats, whose classes are not public. */
public final class Diggers {
    private Diggers() {}

    public static List<String> hashes(int ticks) {
        Simulation quarry = Simulation.create(Quarry.GAME);
        Quarry.layGround(quarry);
        for (int i = 0; i < 6; i++) {
            Quarry.spawnMiner(quarry, "Miner № " + i);
        }
        Random random = new Random(1);
        List<String> hashes = new ArrayList<>();
        for (int tick = 0; tick < ticks; tick++) {
            quarry.forEach(Miner.class, miner -> {
                if (random.nextInt(10) == 0) {
                    quarry.set(miner, Miner.RUN, random.nextFloat(-0.7f, 1));
                    quarry.set(miner, Miner.JUMP, random.nextInt(3) == 0);
                    quarry.set(miner, Miner.DIG, random.nextBoolean());
                }
            });
            quarry.step();
            hashes.add(Long.toHexString(quarry.hash()));
        }
        return hashes;
    }
}
