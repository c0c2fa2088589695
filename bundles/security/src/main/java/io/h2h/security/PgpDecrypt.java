package io.h2h.security;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.step.FileScope;
import java.io.IOException;
import java.io.InputStream;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Turns the received stream into its plaintext, whose end proves the partner's signature. */
@Component(property = {Extension.STEP_CODE + "=PGP_DECRYPT", Extension.ENDPOINT + "=crypto:pgpDecrypt"})
public final class PgpDecrypt implements Processor, SettingsCheck {
    private final KeyCache keys;
    private final KeyRegister register;

    @Activate
    public PgpDecrypt(@Reference KeyCache keys, @Reference KeyRegister register) {
        this.register = register;
        this.keys = keys;
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }

    @Override
    public void process(Exchange exchange) throws IOException, InvalidPayloadException {
        FileScope scope = FileScope.of(exchange);
        StepContext file = StepContext.of(exchange);
        SignaturePolicy policy = new SignaturePolicy(new FileKeys(keys, register, scope, file), file.receivedAt());
        InputStream received = exchange.getIn().getMandatoryBody(InputStream.class);
        exchange.getIn().setBody(new Plaintext(received, policy, scope::signatureProven));
    }
}
