package io.h2h.sandbox.bench;

import io.h2h.sandbox.Configuration;
import java.io.IOException;

/** Where a benchmark's payments are posted. */
interface BenchCore {
    void addTo(Configuration configuration);

    /** Fails unless it has exactly the postings that the audit has seen reported. */
    void check(ReportAudit audit) throws IOException;
}
