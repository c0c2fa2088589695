package io.h2h.limits;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A partner with two debit accounts. */
final class Acme {
    static final LocalDate TODAY = LocalDate.of(2027, 1, 4);
    static final Party SECOND = new Party("Acme GmbH", "DE77100100100123456789", "", "");

    private static final Bank BANK = new Bank(
            "Bank",
            ZoneOffset.UTC,
            List.of(),
            List.of(),
            List.of(new Bank.IbanRange("DE", "10010010")),
            Map.of(),
            Map.of("EUR", "1", "USD", "2"),
            List.of());

    private Acme() {}

    static Partner partner(Map<String, Object> settings) {
        Map<Phase, List<RouteStep>> steps =
                Map.of(Phase.SCREENING, List.of(new RouteStep("LIMITS", new Settings(settings))));
        IntegrationProfile profile = new IntegrationProfile(
                1, "ACME", "PAYMENT", "any", 1, steps, List.of(), 10, 1, 1, false, false, List.of());
        return new Partner(
                "ACME",
                "",
                true,
                Set.of(SamplePayments.DEBTOR.account(), SECOND.account()),
                List.of(),
                List.of(),
                List.of(profile));
    }

    static StepRun run(Map<String, Object> settings) {
        Partner partner = partner(settings);
        return new StepRun()
                .withSettings(settings)
                .withReceivedAt(TODAY.atStartOfDay().toInstant(ZoneOffset.UTC))
                .withProperty(
                        FileScope.PROPERTY,
                        new FileScope(BANK, partner, partner.profiles().get(0), "upload"));
    }

    static Payment euros(int amount) {
        return SamplePayments.payment("A", amount + ".00").withValueDate(TODAY);
    }

    static List<String> verdicts(List<PaymentEntry> entries) {
        return entries.stream()
                .map(entry ->
                        entry.problem() == null ? "ok" : entry.problem().code().name())
                .toList();
    }
}
