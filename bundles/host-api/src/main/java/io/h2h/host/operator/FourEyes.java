package io.h2h.host.operator;

import java.text.Normalizer;
import java.util.Locale;

/** The rule that the maker is never the checker. */
public final class FourEyes {
    private FourEyes() {}

    /**
     * Whether a change of configuration, a new token or a discard waits for a second person: everywhere but in a
     * sandbox, unless the system property {@code h2h.fourEyes} says otherwise. Proposals and drafts always do.
     */
    public static boolean required() {
        String chosen = System.getProperty("h2h.fourEyes");
        return chosen == null
                ? !Boolean.getBoolean("h2h.sandbox")
                : !chosen.strip().equalsIgnoreCase("false");
    }

    /** A directory lets one person log in under names that differ in case, spacing or Unicode form. */
    public static boolean samePerson(String one, String other) {
        return folded(one).equals(folded(other));
    }

    /** What is the same in all of one person's spellings. */
    public static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .replaceAll("[\\p{Z}\\p{C}\\p{M}\\u1806\\uFFFC]", "");
    }
}
