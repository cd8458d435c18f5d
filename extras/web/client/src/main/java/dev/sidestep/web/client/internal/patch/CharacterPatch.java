package dev.sidestep.web.client.internal.patch;

/** The method of {@link Character} that TeaVM lacks. */
public final class CharacterPatch {
    private CharacterPatch() {}

    public static String toString(int codePoint) {
        return new String(Character.toChars(codePoint));
    }
}
