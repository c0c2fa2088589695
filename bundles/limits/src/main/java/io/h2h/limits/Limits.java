package io.h2h.limits;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The settings of one profile's step, and how they judge payments once the sums are known. */
final class Limits {
    private static final String LIMITS = "limits";
    private static final String OTHER_CURRENCIES = "otherCurrencies";
    private static final int MAX_LIMITS = 1_000;

    private final List<Limit> all = new ArrayList<>();
    private final String otherCurrencies;

    static Limits read(Settings settings) {
        return new Limits(settings);
    }

    private Limits(Settings settings) {
        settings.allowOnly(LIMITS, OTHER_CURRENCIES);
        otherCurrencies = settings.choice(OTHER_CURRENCIES, "allow", "allow", "hold", "reject");
        if (!(settings.values().get(LIMITS) instanceof List<?> entries) || entries.size() > MAX_LIMITS) {
            throw new InvalidSetting(
                    LIMITS,
                    "must be a list of up to " + MAX_LIMITS + " such as {per: day, currency: EUR, amount: 50000}");
        }
        for (Object entry : entries) {
            try {
                all.add(Limit.read(new Settings(Map.of("entry", entry)).section("entry")));
            } catch (InvalidSetting e) {
                throw new InvalidSetting(LIMITS, "number " + (all.size() + 1) + ": " + e.getMessage());
            }
        }
    }

    /** Those that reject come first. */
    List<Limit> per(Limit.Per per) {
        return all.stream()
                .filter(limit -> limit.per() == per)
                .sorted(Comparator.comparing(Limit::holds))
                .toList();
    }

    /** A mistyped account would leave the real one without its limit. */
    Optional<String> accountOutside(Set<String> debitAccounts) {
        return all.stream()
                .map(Limit::account)
                .filter(account ->
                        !account.isEmpty() && !account.equals(Limit.EACH) && !debitAccounts.contains(account))
                .findFirst();
    }

    void judgeEach(List<PaymentEntry> entries) {
        List<Limit> limits = per(Limit.Per.PAYMENT);
        Set<String> limited = all.stream()
                .filter(limit -> limit.maxAmount() != null)
                .map(Limit::currency)
                .collect(Collectors.toSet());
        for (PaymentEntry entry : entries) {
            Payment payment = entry.payment();
            if (!otherCurrencies.equals("allow") && !limited.contains(payment.currency())) {
                String sentence = "no limit is agreed for " + payment.currency() + ".";
                if (otherCurrencies.equals("hold")) {
                    entry.hold(Problem.at(payment, ErrorCode.VAL_016, sentence));
                } else {
                    entry.reject(Problem.at(payment, ErrorCode.VAL_008, sentence));
                }
            }
            Bucket bucket = inFile(payment);
            Sum sum = Sum.of(payment);
            for (Limit limit : limits) {
                if (limit.covers(bucket) && limit.isExceededBy(sum)) {
                    limit.enforce(entry, bucket, sum);
                }
            }
        }
    }

    /** A file above a limit loses all that the limit covers: half a payroll helps nobody. */
    void judgeFile(List<PaymentEntry> entries, Map<Bucket, Sum> wholeFile) {
        for (Limit limit : per(Limit.Per.FILE)) {
            Map<Bucket, Sum> pools = limit.pools(wholeFile);
            for (PaymentEntry entry : entries) {
                Bucket bucket = inFile(entry.payment());
                Sum sum = limit.covers(bucket) ? pools.get(limit.poolOf(bucket)) : null;
                if (sum != null && limit.isExceededBy(sum)) {
                    limit.enforce(entry, bucket, sum);
                }
            }
        }
    }

    /** Whether a group can be added to what is used with no daily limit exceeded. */
    boolean fitDays(Map<Bucket, Sum> group, Map<Bucket, Sum> used) {
        for (Limit limit : per(Limit.Per.DAY)) {
            Map<Bucket, Sum> pools = limit.pools(used);
            for (Map.Entry<Bucket, Sum> added : limit.pools(group).entrySet()) {
                if (limit.isExceededBy(added.getValue().plus(pools.getOrDefault(added.getKey(), Sum.ZERO)))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** In file order. A payment that is held counts, since it may be released; one that is rejected does not. */
    void judgeDays(List<PaymentEntry> entries, LocalDate receivedOn, Map<Bucket, Sum> used) {
        record Meter(Limit limit, Map<Bucket, Sum> pools) {}
        List<Meter> meters = per(Limit.Per.DAY).stream()
                .map(limit -> new Meter(limit, limit.pools(used)))
                .toList();
        for (PaymentEntry entry : entries) {
            Bucket bucket = Bucket.of(entry.payment(), receivedOn);
            Sum sum = Sum.of(entry.payment());
            for (Meter meter : meters) {
                if (meter.limit().covers(bucket)) {
                    Sum reached =
                            sum.plus(meter.pools().getOrDefault(meter.limit().poolOf(bucket), Sum.ZERO));
                    if (meter.limit().isExceededBy(reached)) {
                        meter.limit().enforce(entry, bucket, reached);
                    }
                }
            }
            for (Meter meter : meters) {
                if (!entry.isRejected() && meter.limit().covers(bucket)) {
                    meter.pools().merge(meter.limit().poolOf(bucket), sum, Sum::plus);
                }
            }
        }
    }

    static Bucket inFile(Payment payment) {
        return Bucket.undated(payment.currency(), payment.debtor().account());
    }
}
