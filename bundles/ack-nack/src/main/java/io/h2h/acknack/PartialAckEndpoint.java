package io.h2h.acknack;

import io.h2h.api.Extension;
import io.h2h.host.config.Definitions;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The same as {@code TRANSFORM_ACK} with {@code list: exceptions}, for routes. */
@Component(service = Processor.class, property = Extension.ENDPOINT + "=ack-nack:generate-partial")
public final class PartialAckEndpoint implements Processor {
    private final TransformAckStep step;

    @Activate
    public PartialAckEndpoint(@Reference Definitions definitions) {
        step = new TransformAckStep(definitions);
    }

    @Override
    public void process(Exchange exchange) {
        step.generate(exchange, Listing.EXCEPTIONS);
    }
}
