package dev.sidestep.web.client.internal.standin;

import dev.sidestep.web.client.internal.patch.ConsoleLogger;
import org.slf4j.Logger;

/** Stands in for SLF4J's, which searches the class path for a provider. */
public final class LoggerFactory {
    private LoggerFactory() {}

    public static Logger getLogger(String name) {
        return new ConsoleLogger(name);
    }

    public static Logger getLogger(Class<?> type) {
        return getLogger(type.getName());
    }
}
