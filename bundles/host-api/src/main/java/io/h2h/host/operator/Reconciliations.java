package io.h2h.host.operator;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Month end: a period's totals, and its differences from the core's extract. It changes no payment. */
@ProviderType
public interface Reconciliations {
    /** Which day a payment counts on. */
    enum Basis {
        /** The day that it was sent to the core, or if it was never posted the day that its file was received. */
        POSTED,
        RECEIVED
    }

    /** Days in the bank's time zone, both included. */
    record Period(LocalDate from, LocalDate to, Basis basis) {}

    /** The payments of one debit account that stand alike. The state refines ISO's status. */
    record Total(
            String partner,
            String account,
            String currency,
            String status,
            String state,
            long count,
            BigDecimal amount) {}

    /** How the core differs. */
    enum Kind {
        NOT_IN_CORE,
        ONLY_IN_CORE,
        OUTSIDE_PERIOD,
        TWICE_IN_CORE,
        AMOUNT_DIFFERS,
        ACCOUNT_DIFFERS
    }

    /** The payment is as it is here; of an unknown one there is only what the extract has. */
    record Difference(Kind kind, String paymentId, Total payment, String detail) {}

    /** Is given the time zone, then every total, then every difference. */
    @ConsumerType
    interface Output {
        void begin(ZoneId zone) throws IOException;

        void total(Total total) throws IOException;

        void difference(Difference difference) throws IOException;
    }

    /**
     * Reads one snapshot of the database, and audits the export.
     *
     * @return the number of differences
     * @throws IllegalArgumentException with a sentence to show, before any output
     */
    long reconcile(Period period, @Nullable InputStream extract, String actor, Output output) throws IOException;
}
