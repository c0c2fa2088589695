package io.h2h.host.partner;

import io.h2h.api.report.Report;
import java.time.Instant;

/**
 * A report that can be fetched.
 *
 * @param id the file's id, {@code -R} and the report's number
 */
public record ReportInfo(String id, Report.Kind kind, String name, Instant createdAt, long sizeBytes) {}
