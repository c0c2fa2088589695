package io.h2h.store.work;

/** A file's payments and its reports are worked on apart, so a partner's server that is down holds up no payment. */
public enum WorkKind {
    PAYMENTS,
    REPORTS
}
