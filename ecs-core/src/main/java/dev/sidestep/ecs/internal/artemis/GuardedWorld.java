package dev.sidestep.ecs.internal.artemis;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** An Artemis world that asks before it deletes an entity, since it would hand out a simulated entity's id again. */
public final class GuardedWorld extends World {
    /** Set while the superclass's constructor runs, so an initialiser here would undo it. */
    private @Nullable IntConsumer deletionCheck;

    public GuardedWorld(WorldConfiguration configuration) {
        super(configuration);
    }

    public void checkDeletionsWith(IntConsumer check) {
        deletionCheck = check;
    }

    @Override
    public void delete(int entityId) {
        if (deletionCheck != null) {
            deletionCheck.accept(entityId);
        }
        super.delete(entityId);
    }
}
