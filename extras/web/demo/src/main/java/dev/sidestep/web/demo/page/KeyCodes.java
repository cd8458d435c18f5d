package dev.sidestep.web.demo.page;

import com.badlogic.gdx.Input.Keys;

/** Turns a browser's names for the places on a keyboard into libGDX's. */
final class KeyCodes {
    private KeyCodes() {}

    /** {@link Keys#UNKNOWN} for a key that is left to the browser, such as a function key. */
    static int of(String code) {
        if (code.length() == 4 && code.startsWith("Key")) {
            return Keys.A + code.charAt(3) - 'A';
        }
        if (code.length() == 6 && code.startsWith("Digit")) {
            return Keys.NUM_0 + code.charAt(5) - '0';
        }
        return switch (code) {
            case "ArrowUp" -> Keys.UP;
            case "ArrowDown" -> Keys.DOWN;
            case "ArrowLeft" -> Keys.LEFT;
            case "ArrowRight" -> Keys.RIGHT;
            case "Space" -> Keys.SPACE;
            case "Tab" -> Keys.TAB;
            case "Enter", "NumpadEnter" -> Keys.ENTER;
            case "Escape" -> Keys.ESCAPE;
            case "Home" -> Keys.HOME;
            case "ShiftLeft" -> Keys.SHIFT_LEFT;
            case "ShiftRight" -> Keys.SHIFT_RIGHT;
            default -> Keys.UNKNOWN;
        };
    }
}
