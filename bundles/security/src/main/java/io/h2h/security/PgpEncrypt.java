package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.ReportFile;
import io.h2h.host.step.FileScope;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.bouncycastle.openpgp.PGPPublicKey;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Signs a report as the bank, and encrypts it to the partner and to the bank, which keeps a copy. */
@Component(property = {Extension.STEP_CODE + "=PGP_ENCRYPT", Extension.ENDPOINT + "=crypto:pgpEncrypt"})
public final class PgpEncrypt implements Processor, SettingsCheck {
    private final KeyCache keys;
    private final Clock clock;
    private final SecureRandom random = new SecureRandom();

    @Activate
    public PgpEncrypt(@Reference KeyCache keys) {
        this(keys, Clock.systemUTC());
    }

    PgpEncrypt(KeyCache keys, Clock clock) {
        this.keys = keys;
        this.clock = clock;
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }

    @Override
    public void process(Exchange exchange) {
        ReportFile report = ReportFile.of(exchange);
        FileScope scope = FileScope.of(exchange);
        Instant now = clock.instant();
        BankKeys bank = keys.of(scope.bank());
        List<PGPPublicKey> recipients = new ArrayList<>();
        recipients.addAll(current(
                keys.of(scope.partner()), now, "Partner " + scope.partner().id()));
        recipients.addAll(current(bank.certified(), now, "The bank"));
        exchange.getIn()
                .setBody(new ReportFile(
                        report.name() + ".pgp", new SealedReport(report, bank.signer(now), recipients, now, random)));
    }

    private static List<PGPPublicKey> current(List<CertifiedKey> keys, Instant now, String owner) {
        List<PGPPublicKey> usable = keys.stream()
                .filter(key -> key.encryptsAt(now))
                .map(CertifiedKey::key)
                .toList();
        if (usable.isEmpty()) {
            throw new GatewayException(ErrorCode.SEC_009, owner + " has no current encryption key.");
        }
        return usable;
    }
}
