package dev.sidestep.ecs.internal.engine;

import dev.sidestep.ecs.internal.Names;
import dev.sidestep.ecs.internal.schema.EntityIds;
import java.util.List;

/**
 * What a system threw, as its cause. The message is one line that can stand alone: the system, the tick, the entity if
 * it is known, what went wrong, and the line of the game's own code.
 */
public final class SystemFailure extends IllegalStateException {
    private static final long serialVersionUID = 1;
    private static final List<String> LIBRARIES = List.of("java.", "jdk.", "sun.", "com.artemis.", "org.agrona.");

    /** @param entity the one that the system was called for, or 0 */
    public SystemFailure(Class<?> system, long tick, long entity, Exception cause) {
        super(describe(system, tick, cause instanceof EntityFault fault ? fault.entity : entity, cause), cause);
    }

    private static String describe(Class<?> system, long tick, long entity, Exception cause) {
        return Names.of(system) + " failed at tick " + tick
                + (entity == 0 ? "" : " on entity " + EntityIds.describe(entity)) + ": "
                + (cause instanceof EntityFault ? cause.getMessage() : cause.toString()) + placeOf(system, cause);
    }

    /** The innermost line of the stack trace that is neither the engine's nor a library's. */
    private static String placeOf(Class<?> system, Exception cause) {
        for (StackTraceElement element : cause.getStackTrace()) {
            String type = element.getClassName();
            if (type.startsWith(system.getName())
                    || (!type.startsWith("dev.sidestep.") && LIBRARIES.stream().noneMatch(type::startsWith))) {
                return " (at " + element.getFileName() + ":" + element.getLineNumber() + ")";
            }
        }
        return "";
    }
}
