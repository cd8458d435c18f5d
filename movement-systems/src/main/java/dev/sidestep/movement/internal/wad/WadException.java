package dev.sidestep.movement.internal.wad;

import java.io.IOException;

/** A WAD or a demo that cannot be used. The message is one line that names the file and the cause. */
public final class WadException extends IOException {
    private static final long serialVersionUID = 1L;

    WadException(String source, String cause) {
        super((source + ": " + cause).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?"));
    }
}
