package io.h2h.review;

import io.h2h.api.Problem;

/** One time that a payment or a file has come to wait. */
record CaseId(String id, String occurrence) {
    static CaseId parse(String text) {
        int at = text.indexOf('@');
        if (at < 0) {
            throw new IllegalArgumentException(Problem.quote(text) + " is not the id of a case.");
        }
        return new CaseId(text.substring(0, at), text.substring(at + 1));
    }

    @Override
    public String toString() {
        return id + "@" + occurrence;
    }
}
