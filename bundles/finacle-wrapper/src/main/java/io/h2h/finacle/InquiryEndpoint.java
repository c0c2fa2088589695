package io.h2h.finacle;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Replaces an account id in the body with its {@link io.h2h.api.banking.AccountInfo}. */
@Component(service = Processor.class, property = Extension.ENDPOINT + "=finacle:accountInquiry")
public final class InquiryEndpoint implements Processor {
    /** A field, so that the endpoint stays while the provider comes and goes. */
    @Reference(
            target = "(" + Extension.NAME + "=" + Finacle.NAME + ")",
            cardinality = ReferenceCardinality.OPTIONAL,
            policyOption = ReferencePolicyOption.GREEDY)
    volatile @Nullable CoreBankingIntegration provider;

    @Override
    public void process(Exchange exchange) throws InvalidPayloadException {
        CoreBankingIntegration core = provider;
        if (core == null) {
            throw new GatewayException(ErrorCode.FIN_007, "Core banking is not set up.");
        }
        String accountId = exchange.getIn().getMandatoryBody(String.class);
        try {
            exchange.getIn().setBody(core.accountInquiry(accountId.strip()));
        } catch (GatewayException e) {
            // Camel looks at the innermost cause first, and a route is promised the outer code.
            throw e.getCause() instanceof GatewayException ? new GatewayException(e.problem()) : e;
        }
    }
}
