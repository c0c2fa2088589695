package io.h2h.api.report;

import io.h2h.api.Extension;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import org.osgi.annotation.versioning.ConsumerType;

/** A report format. Register it with {@link Extension#NAME}. It is called from many threads at once. */
@ConsumerType
public interface ReportFormat {
    /** Without the dot: {@code xml}. */
    String fileExtension();

    /** Writes in constant memory, and leaves the stream open. */
    void write(Report report, OutputStream out, StepContext context) throws IOException;
}
