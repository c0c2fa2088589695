package io.h2h.transform.records;

import java.util.Arrays;
import java.util.Locale;

/** What a column or a name in a record can mean. */
public enum Field {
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
    DEBTOR_ADDRESS,
    DEBIT_CREDIT;

    /** Its name in settings and messages, and its default heading. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static String[] labels() {
        return Arrays.stream(values()).map(Field::label).toArray(String[]::new);
    }
}
