package io.h2h.acknack;

import java.util.ArrayList;
import java.util.List;

/** Fits text to ISO 20022's lengths. It counts UTF-16 units, as the strictest schema validators do. */
final class IsoText {
    private static final int MAX_ID = 35;
    private static final int MAX_INFORMATION = 105;
    private static final String CUT = "...";

    private IsoText() {}

    /** An id that had to be cut says so, or it could be taken for another payment's. */
    static String id(String text) {
        if (text.isBlank()) {
            return "NOTPROVIDED";
        }
        return text.length() <= MAX_ID ? text : text.substring(0, wholeCharacters(text, MAX_ID - CUT.length())) + CUT;
    }

    /** Pieces that end after a space where they can, and that give the text back when they are joined. */
    static List<String> additionalInformation(String text) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        while (text.length() - start > MAX_INFORMATION) {
            int space = text.lastIndexOf(' ', start + MAX_INFORMATION - 1);
            int end = space > start ? space + 1 : wholeCharacters(text, start + MAX_INFORMATION);
            pieces.add(text.substring(start, end));
            start = end;
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    private static int wholeCharacters(String text, int end) {
        return Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
    }
}
