package io.h2h.example;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** The partner's cost centres, such as {@code CC-4711}, each with its booking text. */
record CostCentres(Map<String, String> bookingTexts) {
    private static final String SETTING = "costCentres";
    private static final String MARKER = "CC-";
    private static final int MAX_TEXT_CHARS = 35;

    static CostCentres of(Settings settings) {
        settings.allowOnly(SETTING);
        Settings section = settings.section(SETTING);
        Map<String, String> texts = new HashMap<>();
        for (String centre : section.values().keySet()) {
            if (!centreAt(centre, 0).equals(centre) || centre.isEmpty()) {
                throw new InvalidSetting(centre, "must be " + MARKER + " and digits");
            }
            String text = section.text(centre);
            if (text.isBlank() || text.length() > MAX_TEXT_CHARS) {
                throw new InvalidSetting(centre, "needs a booking text of 1 to " + MAX_TEXT_CHARS + " characters");
            }
            texts.put(centre, text);
        }
        return new CostCentres(texts);
    }

    /** Those in the reference and the narrative, known or not. */
    static SortedSet<String> namedIn(Payment payment) {
        SortedSet<String> named = new TreeSet<>();
        collect(payment.reference(), named);
        collect(payment.narrative(), named);
        return named;
    }

    private static void collect(String text, SortedSet<String> named) {
        for (int at = text.indexOf(MARKER); at >= 0; at = text.indexOf(MARKER, at + 1)) {
            String centre = centreAt(text, at);
            if (!centre.isEmpty()) {
                named.add(centre);
            }
        }
    }

    /** Empty unless a whole word starts here that is the marker and digits: {@code ACC-1} and {@code CC-1A} are not. */
    private static String centreAt(String text, int start) {
        int digits = start + MARKER.length();
        int end = digits;
        while (end < text.length() && Character.isDigit(text.charAt(end))) {
            end++;
        }
        boolean wholeWord = !isInWord(text, start - 1) && !isInWord(text, end);
        return text.startsWith(MARKER, start) && end > digits && wholeWord ? text.substring(start, end) : "";
    }

    private static boolean isInWord(String text, int index) {
        return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
    }
}
