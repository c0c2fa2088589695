package io.h2h.host.operator;

/** How far a file has come. */
public enum FileState {
    /** Its bytes are committed; intake is next. */
    RECEIVED,
    SCREENING,
    POSTING,
    /** All that could be posted has been; some payments wait for a date, a review or an outcome. */
    PENDING,
    /** Every payment is final. */
    COMPLETED,
    REJECTED,
    DUPLICATE
}
