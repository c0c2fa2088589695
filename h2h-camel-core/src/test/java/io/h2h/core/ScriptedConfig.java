package io.h2h.core;

import io.h2h.api.Settings;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.config.ValidationRule;
import io.h2h.testkit.SamplePayments;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.xml.validation.Schema;

/** One bank and one partner, whose profile a test sets before it sends a file. */
final class ScriptedConfig implements ConfigResolver {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    static final ChannelConfig CHANNEL = new ChannelConfig("ACME", "upload", "mailbox", true, "PAYMENT", Settings.NONE);
    static final int CONCURRENCY = 2;

    private static final Bank BANK = new Bank(
            "Test Bank",
            ZONE,
            List.of("PBNKDEFF"),
            List.of(),
            List.of(new Bank.IbanRange("DE", "10010010")),
            Map.of(),
            Map.of("EUR", "9000000001"),
            List.of());

    private final Map<Phase, List<RouteStep>> steps = new ConcurrentHashMap<>();
    private volatile int batchSize = 2;
    private volatile Set<String> debitAccounts = Set.of(SamplePayments.DEBTOR.account());
    private volatile List<ValidationRule> rules = List.of();

    ScriptedConfig() {
        steps(Phase.INTAKE, "PGP_DECRYPT", "TRANSFORM_INBOUND", "IDEMPOTENCY_CHECK");
        steps(Phase.POSTING, "POST", "EMIT_AUDIT");
        steps(Phase.REPORTING, "TRANSFORM_ACK", "DELIVER_ACK");
    }

    void steps(Phase phase, String... codes) {
        steps.put(
                phase,
                Stream.of(codes).map(code -> new RouteStep(code, Settings.NONE)).toList());
    }

    void withdrawDebitRights() {
        debitAccounts = Set.of();
    }

    void limitAmountsTo(BigDecimal max) {
        rules = List.of(new ValidationRule(
                ValidationRule.Field.AMOUNT, false, null, null, List.of(), null, max, null, false, null));
    }

    void batchSize(int payments) {
        batchSize = payments;
    }

    @Override
    public Optional<Bank> bank() {
        return Optional.of(BANK);
    }

    @Override
    public List<Partner> partners() {
        return List.of(new Partner(
                "ACME", "Acme GmbH", true, debitAccounts, List.of(), List.of(CHANNEL), List.of(profile(1))));
    }

    @Override
    public Optional<Partner> partner(String partnerId) {
        return partners().stream().filter(p -> p.id().equals(partnerId)).findFirst();
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return type.equals(CHANNEL.type()) ? List.of(CHANNEL) : List.of();
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return Optional.of(profile(1));
    }

    @Override
    public IntegrationProfile profile(long id) {
        return new IntegrationProfile(
                id, "ACME", "PAYMENT", "any", 1, Map.copyOf(steps), rules, batchSize, CONCURRENCY, 10, false);
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return Optional.empty();
    }
}
