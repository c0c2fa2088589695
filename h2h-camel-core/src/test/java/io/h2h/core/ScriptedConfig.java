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

/** One bank and two partners, whose common profile a test sets before it sends a file. */
final class ScriptedConfig implements ConfigResolver {
    static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
    static final ChannelConfig CHANNEL = new ChannelConfig("ACME", "upload", "mailbox", true, "PAYMENT", Settings.NONE);
    static final ChannelConfig RIVALS_CHANNEL =
            new ChannelConfig("RIVAL", "upload", "mailbox", true, "PAYMENT", Settings.NONE);
    static final int CONCURRENCY = 2;

    private static final List<ChannelConfig> CHANNELS = List.of(CHANNEL, RIVALS_CHANNEL);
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
    private volatile int concurrency = CONCURRENCY;
    private volatile int maxRetries = 10;
    private volatile boolean singlePayments;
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

    void allowSinglePayments(boolean allowed) {
        singlePayments = allowed;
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

    void concurrency(int postings) {
        concurrency = postings;
    }

    void maxRetries(int retries) {
        maxRetries = retries;
    }

    @Override
    public Optional<Bank> bank() {
        return Optional.of(BANK);
    }

    @Override
    public List<Partner> partners() {
        return CHANNELS.stream()
                .map(channel -> new Partner(
                        channel.partnerId(),
                        channel.partnerId(),
                        true,
                        debitAccounts,
                        List.of(),
                        List.of(channel),
                        List.of(profileOf(channel.partnerId()))))
                .toList();
    }

    @Override
    public Optional<Partner> partner(String partnerId) {
        return partners().stream().filter(p -> p.id().equals(partnerId)).findFirst();
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return type.equals(CHANNEL.type()) ? CHANNELS : List.of();
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return Optional.of(profileOf(partnerId));
    }

    @Override
    public IntegrationProfile profile(long id) {
        return new IntegrationProfile(
                id,
                CHANNELS.get((int) id - 1).partnerId(),
                "PAYMENT",
                "any",
                1,
                Map.copyOf(steps),
                rules,
                batchSize,
                concurrency,
                maxRetries,
                false,
                singlePayments,
                List.of());
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return Optional.empty();
    }

    private IntegrationProfile profileOf(String partnerId) {
        return profile(partnerId.equals(CHANNEL.partnerId()) ? 1 : 2);
    }
}
