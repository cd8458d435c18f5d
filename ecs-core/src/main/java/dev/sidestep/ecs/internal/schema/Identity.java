package dev.sidestep.ecs.internal.schema;

import com.artemis.PooledComponent;
import dev.sidestep.ecs.internal.schema.FieldSpec.Kind;
import java.util.List;

/** The component that every simulated entity has. It is component 0, and its lanes come first. */
public final class Identity extends PooledComponent {
    public static final long MASK = 1;

    /** Counts the entities that this one has spawned, which gives them ids that every peer agrees on. */
    public static final int CHILDREN_LANE = 0;

    /** Counts teleports, so that one is noticed even when the snapshot that held it is lost. */
    public static final int TELEPORTS_LANE = 1;

    public static final int TELEPORTS_BITS = 8;

    static final Declaration DECLARATION = new Declaration(
            "Identity",
            List.of(
                    FieldSpec.of("children", Kind.INTEGER, 0, EntityIds.MAX_LINEAGE)
                            .withAudience(Audience.SIMULATORS),
                    FieldSpec.of("teleports", Kind.INTEGER, 0, (1 << TELEPORTS_BITS) - 1)),
            Audience.EVERYONE);

    @Override
    protected void reset() {}
}
