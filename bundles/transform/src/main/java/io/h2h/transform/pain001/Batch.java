package io.h2h.transform.pain001;

import io.h2h.api.Party;
import io.h2h.transform.Verdict;
import java.time.LocalDate;
import java.util.Map;

/**
 * What a PmtInf says for all its payments.
 *
 * @param accountCurrency of the debit account; empty when the file does not state it
 */
record Batch(
        String id,
        Party debtor,
        String accountCurrency,
        LocalDate valueDate,
        Map<String, String> details,
        Verdict verdict) {}
