package io.h2h.config;

import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.config.ValidationRule;
import io.h2h.store.event.EventChannel;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The configuration as maps, lists and text, under the keys that YAML gives it. */
final class Outline {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    private Outline() {}

    static Map<String, Object> document(Optional<Bank> bank, List<Partner> partners) {
        return document(bank, partners, Optional.empty(), List.of());
    }

    static Map<String, Object> document(
            Optional<Bank> bank,
            List<Partner> partners,
            Optional<List<EventChannel>> events,
            Collection<Definition> definitions) {
        Outline outline = new Outline().with("bank", bank.map(Outline::of).orElse(null));
        for (Definition.Kind kind : Definition.Kind.values()) {
            outline.withAny(
                    DefinitionReader.listKey(kind),
                    definitions.stream()
                            .filter(definition -> definition.kind() == kind)
                            .map(Outline::of)
                            .toList());
        }
        return outline.with("partners", partners.stream().map(Outline::of).toList())
                .with(
                        "events",
                        events.map(all -> all.stream().map(Outline::of).toList())
                                .orElse(null))
                .fields;
    }

    static Map<String, Object> of(Definition definition) {
        Outline outline = new Outline().with("name", definition.name());
        definition.settings().values().forEach(outline::with);
        return outline.fields;
    }

    static Map<String, Object> of(EventChannel channel) {
        Outline outline = new Outline()
                .with("name", channel.name())
                .with("type", channel.type())
                .with("codes", channel.codes());
        channel.settings().values().forEach(outline::with);
        return outline.fields;
    }

    static Map<String, Object> of(Bank bank) {
        return new Outline()
                .with("name", bank.name())
                .with("timeZone", bank.timeZone().getId())
                .withAny("bics", bank.bics())
                .withAny("clearingCodes", bank.clearingCodes())
                .withAny("ibanRanges", ibanRanges(bank))
                .with("accountIds", bank.accountIds().isEmpty() ? null : bank.accountIds())
                .with("settlementAccounts", bank.settlementAccounts())
                .with("pgpKeys", secretKeys(bank))
                .fields;
    }

    static List<Map<String, Object>> ibanRanges(Bank bank) {
        return bank.ibanRanges().stream()
                .map(range -> new Outline().with("country", range.country()).with("bankCode", range.bankCode()).fields)
                .toList();
    }

    static List<Map<String, Object>> secretKeys(Bank bank) {
        return bank.pgpKeys().stream().map(Outline::of).toList();
    }

    static Map<String, Object> of(Bank.SecretKey key) {
        return new Outline().with("key", key.key()).with("passphrase", key.passphrase()).fields;
    }

    static Map<String, Object> of(Partner partner) {
        return new Outline()
                .with("id", partner.id())
                .with("name", partner.name())
                .with("enabled", partner.enabled())
                .with("debitAccounts", partner.debitAccounts())
                .with("pgpKeys", partner.pgpKeys())
                .with("channels", partner.channels().stream().map(Outline::of).toList())
                .with("profiles", partner.profiles().stream().map(Outline::of).toList())
                .fields;
    }

    static Map<String, Object> of(ChannelConfig channel) {
        Outline outline = new Outline()
                .with("name", channel.name())
                .with("type", channel.type())
                .with("enabled", channel.enabled())
                .with("messageType", channel.messageType());
        channel.settings().values().forEach(outline::with);
        return outline.fields;
    }

    /** With the defaults spelt out, so that it means the same to a release that has others. */
    static Map<String, Object> of(IntegrationProfile profile) {
        Outline steps = new Outline();
        for (Phase phase : Phase.values()) {
            steps.with(
                    Scalars.word(phase),
                    profile.stepsOf(phase).stream().map(Outline::step).toList());
        }
        return new Outline()
                .with("messageType", profile.messageType())
                .with("environment", profile.environment())
                .with("batchSize", profile.batchSize())
                .with("concurrency", profile.concurrency())
                .with("maxRetries", profile.maxRetries())
                .with("ownBankOnly", profile.ownBankOnly())
                .with("singlePayments", profile.singlePayments())
                .with("steps", steps.fields)
                .withAny("rules", profile.rules().stream().map(Outline::rule).toList())
                .fields;
    }

    private static Object step(RouteStep step) {
        return step.settings().values().isEmpty()
                ? step.code()
                : Map.of(step.code(), step.settings().values());
    }

    private static Map<String, Object> rule(ValidationRule rule) {
        return new Outline()
                .with("field", Scalars.word(rule.field()))
                .with("required", rule.required() ? true : null)
                .with("pattern", rule.pattern())
                .with("maxLength", rule.maxLength())
                .withAny("oneOf", rule.oneOf())
                .with("min", rule.min() == null ? null : rule.min().toPlainString())
                .with("max", rule.max() == null ? null : rule.max().toPlainString())
                .with("currency", rule.currency())
                .with("action", rule.hold() ? "hold" : "reject")
                .with("message", rule.message())
                .fields;
    }

    private Outline with(String key, @Nullable Object value) {
        if (value != null) {
            fields.put(key, value);
        }
        return this;
    }

    private Outline withAny(String key, List<?> items) {
        return with(key, items.isEmpty() ? null : items);
    }
}
