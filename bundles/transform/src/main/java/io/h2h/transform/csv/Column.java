package io.h2h.transform.csv;

import java.util.Locale;

/** What a column can mean. */
enum Column {
    REFERENCE,
    DEBIT_ACCOUNT,
    CREDIT_ACCOUNT,
    BENEFICIARY_NAME,
    AMOUNT,
    CURRENCY,
    VALUE_DATE,
    NARRATIVE,
    CREDIT_BANK,
    BENEFICIARY_ADDRESS,
    DEBTOR_NAME,
    DEBTOR_ADDRESS;

    /** Its name in settings and messages, and its default heading. */
    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
