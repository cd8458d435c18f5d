package dev.sidestep.web.client.internal.patch;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Writes all but debugging messages to the browser's console. */
public final class ConsoleLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    public ConsoleLogger(String name) {
        this.name = name;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable thrown) {
        String line = name + ": " + MessageFormatter.basicArrayFormat(pattern, arguments);
        PrintStream console = level == Level.INFO ? System.out : System.err;
        console.println(line);
        if (thrown != null) {
            thrown.printStackTrace(console);
        }
    }
}
