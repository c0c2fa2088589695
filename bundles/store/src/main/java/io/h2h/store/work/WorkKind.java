package io.h2h.store.work;

/** Each kind has its own workers, so that a slow core holds up no intake, and a partner's dead server no payment. */
public enum WorkKind {
    /** Intake and screening. */
    INTAKE,
    /** One part of a file's payments. Parts are claimed apart, so nodes share a large file. */
    POSTING,
    REPORTS;

    /** A group belongs to the part that its first position falls in. Stored work depends on this number. */
    public static final int PAYMENTS_PER_PART = 10_000;
}
