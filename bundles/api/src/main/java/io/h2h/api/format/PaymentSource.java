package io.h2h.api.format;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** The body by which a step turns a stream into payments. The host calls it once, and runs the later steps on groups. */
@ConsumerType
@FunctionalInterface
public interface PaymentSource {
    void readInto(PaymentSink sink) throws IOException;
}
