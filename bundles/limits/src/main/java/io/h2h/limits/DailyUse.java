package io.h2h.limits;

import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.operator.LimitUsage;
import io.h2h.store.Database;
import io.h2h.store.file.SinglePaymentTable.Use;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Sets what partners have used beside the daily limits of their current profiles. */
@Component(service = LimitUsage.class)
public final class DailyUse implements LimitUsage {
    private final Supplier<Database> database;
    private final ConfigResolver config;

    @Activate
    public DailyUse(@Reference Database database, @Reference ConfigResolver config) {
        this.database = LimitTables.in(database);
        this.config = config;
    }

    @Override
    public List<Use> on(@Nullable String partnerId, @Nullable LocalDate day) {
        LocalDate date = day != null
                ? day
                : LocalDate.now(config.bank().map(Bank::timeZone).orElse(ZoneOffset.UTC));
        return config.partners().stream()
                .filter(partner -> partnerId == null || partner.id().equals(partnerId))
                .flatMap(partner -> of(database, partner, date).stream())
                .toList();
    }

    static List<Use> of(Supplier<Database> database, Partner partner, LocalDate day) {
        List<RouteStep> steps = partner.profiles().stream()
                .flatMap(profile -> profile.stepsOf(Phase.SCREENING).stream())
                .filter(step -> step.code().equals(RequiredSteps.LIMITS))
                .toList();
        if (steps.isEmpty()) {
            return List.of();
        }
        Map<Bucket, Sum> used = database.get().call(tx -> {
            DayLedger ledger = new DayLedger(tx, partner.id());
            ledger.giveBack(Set.of(day), () -> {});
            return ledger.used(Set.of(day));
        });
        Set<Limit> limits = new LinkedHashSet<>();
        steps.forEach(step -> limits.addAll(Limits.read(step.settings()).per(Limit.Per.DAY)));
        used.keySet().stream().map(Bucket::currency).sorted().forEach(currency -> {
            if (limits.stream()
                    .noneMatch(limit ->
                            limit.currency().equals(currency) && limit.account().isEmpty())) {
                limits.add(new Limit(Limit.Per.DAY, currency, "", null, null, false));
            }
        });
        List<Use> uses = new ArrayList<>();
        for (Limit limit : limits) {
            Map<Bucket, Sum> pools = new TreeMap<>(Comparator.comparing(Bucket::account));
            pools.putAll(limit.pools(used));
            if (pools.isEmpty()) {
                pools.put(
                        new Bucket(
                                day, limit.currency(), limit.account().equals(Limit.EACH) ? "each" : limit.account()),
                        Sum.ZERO);
            }
            pools.forEach((pool, sum) -> uses.add(use(partner, limit, pool, sum)));
        }
        return uses;
    }

    private static Use use(Partner partner, Limit limit, Bucket pool, Sum sum) {
        String action = limit.holds() ? "hold" : "reject";
        return new Use(
                partner.id(),
                pool.day(),
                pool.currency(),
                pool.account(),
                sum.count(),
                limit.maxCount(),
                pool.currency().isEmpty() ? null : sum.amount(),
                limit.maxAmount(),
                limit.maxAmount() == null && limit.maxCount() == null ? "" : action);
    }
}
