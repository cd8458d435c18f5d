package dev.sidestep.demo.game;

/** Makes a stranger's text safe to show: one line in any script, with nothing that steers a terminal or reorders text. */
public final class PlainText {
    // Persian, the Indic scripts and emoji are misspelt without these two.
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private PlainText() {}

    /** Drops control and format characters, turns each run of white space into one space, trims, and cuts to length. */
    public static String of(String text, int maxCodePoints) {
        StringBuilder plain = new StringBuilder();
        int length = 0;
        for (int i = 0; i < text.length() && length < maxCodePoints; ) {
            int codePoint = text.codePointAt(i);
            i += Character.charCount(codePoint);
            boolean isInWord = length > 0 && plain.charAt(plain.length() - 1) != ' ';
            boolean isSpace = Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint);
            boolean isJoiner = codePoint == ZERO_WIDTH_JOINER || codePoint == ZERO_WIDTH_NON_JOINER;
            if ((isSpace || isJoiner) ? isInWord : isPrintable(codePoint)) {
                plain.appendCodePoint(isSpace ? ' ' : codePoint);
                length++;
            }
        }
        return plain.toString().stripTrailing();
    }

    private static boolean isPrintable(int codePoint) {
        int type = Character.getType(codePoint);
        return type != Character.CONTROL && type != Character.FORMAT && type != Character.SURROGATE;
    }
}
