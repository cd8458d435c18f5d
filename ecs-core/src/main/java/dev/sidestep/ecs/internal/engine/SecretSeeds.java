package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.SipHash;
import dev.sidestep.ecs.internal.storage.RowList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Seeds the fields of secret dice. That happens between ticks, so a recording holds each seed as it holds any other edit by
 * the server, and needs no key to be verified.
 */
public final class SecretSeeds {
    /** What a field holds until it is seeded, and always on a client. */
    public static final long NONE = 0;

    private record Secret(int lane, RowList rows) {}

    private final Engine engine;
    private final List<Secret> secrets = new ArrayList<>();
    private @Nullable LongSupplier entropy;
    private long key0;
    private long key1;
    private boolean isKeyNew;

    SecretSeeds(Engine engine) {
        this.engine = engine;
    }

    public void add(int lane) {
        secrets.add(new Secret(lane, engine.entities().rowsWith(engine.schema().componentOf(lane))));
        // Dice that are made after their cell has opened must not keep the default key, which everyone knows.
        renewKey();
    }

    /**
     * Has every seed replaced before the next tick, so that a restored match does not repeat its draws. Without a key, as in a
     * test, the seeds are the same in every run. A game with no secrets takes no entropy.
     */
    public void takeKeyFrom(LongSupplier entropy) {
        this.entropy = entropy;
        renewKey();
    }

    private void renewKey() {
        if (entropy != null && !secrets.isEmpty()) {
            key0 = entropy.getAsLong();
            key1 = entropy.getAsLong();
            isKeyNew = true;
        }
    }

    /** Seeds the fields that have no seed, or all of them after a new key. An authority calls it before each tick. */
    public void seedNewcomers() {
        for (int i = 0; i < secrets.size(); i++) {
            engine.entities().flush();
            seed(secrets.get(i).lane, secrets.get(i).rows);
        }
        isKeyNew = false;
    }

    private void seed(int lane, RowList rows) {
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.get(i);
            if (isKeyNew || engine.getLong(lane, row) == NONE) {
                long ofEntity = SipHash.of(key0, key1, engine.table().id(row));
                engine.setLong(lane, row, SipHash.of(ofEntity, engine.tick(), lane));
                engine.entities().markOverwritten(row);
            }
        }
    }
}
