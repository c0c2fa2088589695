package io.h2h.acknack;

import io.h2h.api.Extension;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** The same as {@code TRANSFORM_ACK} with {@code list: exceptions}, for routes. */
@Component(service = Processor.class, property = Extension.ENDPOINT + "=ack-nack:generate-partial")
public final class PartialAckEndpoint implements Processor {
    @Override
    public void process(Exchange exchange) {
        TransformAckStep.generate(exchange, Listing.EXCEPTIONS);
    }
}
