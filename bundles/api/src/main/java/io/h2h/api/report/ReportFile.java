package io.h2h.api.report;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.camel.Exchange;
import org.osgi.annotation.versioning.ConsumerType;

/** A report as bytes. A step that changes them sets a new one whose content wraps this one's. */
public record ReportFile(String name, Content content) {
    public static ReportFile of(Exchange exchange) {
        if (exchange.getIn().getBody() instanceof ReportFile file) {
            return file;
        }
        throw new IllegalStateException("This step works on a report file: put it after the step that writes one");
    }

    /** Bytes that are made while they are written. */
    @ConsumerType
    @FunctionalInterface
    public interface Content {
        /** Leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }
}
