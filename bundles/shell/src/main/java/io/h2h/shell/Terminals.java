package io.h2h.shell;

/** Keeps other people's text from steering an operator's terminal. */
final class Terminals {
    private Terminals() {}

    /** Escapes, line breaks and invisible marks such as right-to-left overrides each become a space. */
    static String safe(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(c -> shown.appendCodePoint(isControl(c) ? ' ' : c));
        return shown.toString();
    }

    private static boolean isControl(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            default -> false;
        };
    }
}
