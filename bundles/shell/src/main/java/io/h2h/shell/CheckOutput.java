package io.h2h.shell;

import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.CheckResult;
import java.io.IOException;

/** Shows a dry run, in memory that does not grow with the file. */
sealed interface CheckOutput permits CheckJson, CheckSummary {
    void add(PaymentResult payment);

    void finish(CheckResult result) throws IOException;

    static String verdict(CheckResult result) {
        return result.rejection() == null ? "ACCEPT" : "REJECT";
    }
}
