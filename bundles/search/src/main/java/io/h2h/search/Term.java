package io.h2h.search;

import io.h2h.api.Payment;
import io.h2h.store.payment.StoredPayment;

/** A reference or an account, without regard to case and white space. Its hash is stored, so it never changes. */
final class Term {

    private static final long FNV_OFFSET = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;
    private static final char SKIPPED = ' ';

    private final String folded;

    Term(String text) {
        folded = fold(text);
    }

    long hash() {
        return hash(folded);
    }

    boolean isIn(StoredPayment stored) {
        return isIn(stored.submitted()) || isIn(stored.payment());
    }

    private boolean isIn(Payment payment) {
        return is(payment.reference())
                || is(payment.creditor().account())
                || is(payment.debtor().account());
    }

    private boolean is(String text) {
        int matched = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = fold(text.charAt(i));
            if (c != SKIPPED && (matched == folded.length() || folded.charAt(matched++) != c)) {
                return false;
            }
        }
        return matched > 0 && matched == folded.length();
    }

    /** FNV-1a over the folded characters. */
    static long hash(String text) {
        long hash = FNV_OFFSET;
        for (int i = 0; i < text.length(); i++) {
            char c = fold(text.charAt(i));
            if (c != SKIPPED) {
                hash = (hash ^ c) * FNV_PRIME;
            }
        }
        return hash;
    }

    private static String fold(String text) {
        StringBuilder kept = new StringBuilder();
        text.chars().map(c -> fold((char) c)).filter(c -> c != SKIPPED).forEach(c -> kept.append((char) c));
        return kept.toString();
    }

    private static char fold(char c) {
        if (c > ' ' && c < 'a') {
            return c;
        }
        // Text that is pasted from a page or a document brings no-break and zero-width spaces.
        return c <= ' ' || Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT
                ? SKIPPED
                : Character.toUpperCase(c);
    }
}
