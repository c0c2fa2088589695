package io.h2h.host.step;

import io.h2h.api.Settings;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.annotation.versioning.ConsumerType;

/** An endpoint whose URI takes parameters; all others refuse any. It is still registered as a {@link Processor}. */
@ConsumerType
public interface ParameterizedEndpoint extends Processor {
    void process(Exchange exchange, Settings parameters);

    @Override
    default void process(Exchange exchange) {
        process(exchange, Settings.NONE);
    }
}
