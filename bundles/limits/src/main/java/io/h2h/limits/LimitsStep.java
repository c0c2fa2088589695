package io.h2h.limits;

import io.h2h.api.Accounts;
import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.LongCall;
import io.h2h.host.step.PaymentGate;
import io.h2h.store.Database;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Rejects or holds what is above a limit: of each payment first, then of the file, then of the day. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=" + RequiredSteps.LIMITS)
public final class LimitsStep implements Processor, SettingsCheck {
    private final Supplier<Database> database;
    private final Map<String, LocalDate> tidiedOn = new ConcurrentHashMap<>();

    @Activate
    public LimitsStep(@Reference Database database) {
        this.database = LimitTables.in(database);
    }

    @Override
    public void check(Settings settings) {
        Limits.read(settings);
    }

    @Override
    public void process(Exchange exchange) {
        StepContext context = StepContext.of(exchange);
        FileScope scope = FileScope.of(exchange);
        PaymentGroup group = PaymentGroup.of(exchange);
        Limits limits = Limits.read(context.settings());
        if (group.all().get(0).position() == 0) {
            limits.accountOutside(scope.partner().debitAccounts())
                    .ifPresent(account -> context.note("A limit names the account " + Accounts.mask(account)
                            + ", which the partner may not debit."));
        }
        // What the host is about to reject must not take another payment's place.
        group.open().forEach(new PaymentGate(scope)::admit);
        limits.judgeEach(group.open());
        if (context.dryRun()) {
            return;
        }
        DayLedger.Group key = new DayLedger.Group(
                FileIds.parse(context.fileId()).orElseThrow(),
                group.all().get(0).position(),
                context.receivedOn());
        if (!limits.per(Limit.Per.FILE).isEmpty()) {
            judgeFile(key, group, limits);
        }
        tidy(context);
        if (!group.open().isEmpty()) {
            Runnable signOfLife = context instanceof LongCall call ? call::signOfLife : () -> {};
            database.get().run(tx -> count(new DayLedger(tx, context.partnerId()), key, group, limits, signOfLife));
        }
    }

    private void judgeFile(DayLedger.Group key, PaymentGroup group, Limits limits) {
        if (database.get()
                .apart(tx -> FileTable.find(tx, key.fileId()))
                .orElseThrow()
                .holdsSinglePayments()) {
            // They share a file only by chance.
            for (PaymentEntry entry : group.open()) {
                limits.judgeFile(List.of(entry), Map.of(Limits.inFile(entry.payment()), Sum.of(entry.payment())));
            }
        } else {
            Map<Bucket, Sum> ofGroup = Bucket.sums(open(group), Limits::inFile);
            limits.judgeFile(group.open(), FileTotals.with(database.get(), key.fileId(), key.first(), ofGroup));
        }
    }

    private static void count(
            DayLedger ledger, DayLedger.Group key, PaymentGroup group, Limits limits, Runnable signOfLife) {
        Function<Payment, Bucket> bucket = payment -> Bucket.of(payment, key.receivedOn());
        Map<Bucket, Sum> share = Bucket.sums(open(group), bucket);
        Set<LocalDate> days = share.keySet().stream().map(Bucket::day).collect(Collectors.toSet());
        if (!limits.fitDays(share, ledger.usedByOthers(key, days))) {
            ledger.giveBack(days, signOfLife);
            limits.judgeDays(group.open(), key.receivedOn(), ledger.usedByOthers(key, days));
            share = Bucket.sums(open(group), bucket);
        }
        ledger.take(key, share, group.all().size() - group.open().size());
    }

    /** Once a day for each partner. */
    private void tidy(StepContext context) {
        LocalDate last = tidiedOn.get(context.partnerId());
        if (last == null || last.isBefore(context.receivedOn())) {
            database.get().run(tx -> {
                new DayLedger(tx, context.partnerId()).forgetOldDays(context.receivedOn());
                FileTotals.forgetScreened(tx);
            });
            tidiedOn.put(context.partnerId(), context.receivedOn());
        }
    }

    private static Stream<Payment> open(PaymentGroup group) {
        return group.open().stream().map(PaymentEntry::payment);
    }
}
