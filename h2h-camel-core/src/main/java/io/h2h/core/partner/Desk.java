package io.h2h.core.partner;

import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.Status;
import io.h2h.core.single.UnreadPayments;
import io.h2h.core.step.Host;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.FileState;
import io.h2h.host.partner.Balance;
import io.h2h.host.partner.FileStatus;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.ReportInfo;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.PartnerFiles;
import io.h2h.store.file.PartnerFiles.WrittenReport;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Tally;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@link PartnerDesk} on the store. Every way to a file leads through {@link PartnerFiles#find}. */
public final class Desk implements PartnerDesk {
    private static final String NUMBER = "[1-9][0-9]{0,8}";
    private static final Pattern CURSOR = Pattern.compile(NUMBER);
    private static final Pattern REPORT_ID =
            Pattern.compile("([^-]+)" + PartnerFiles.REPORT_MARK + "(" + NUMBER + ")", Pattern.CASE_INSENSITIVE);

    private final Host host;
    private final Balances balances;
    private final DryRuns dryRuns;

    public Desk(Host host) {
        this.host = host;
        this.balances = new Balances(host);
        this.dryRuns = new DryRuns(host);
    }

    @Override
    public Page<FileStatus> files(String partnerId, @Nullable String after, int limit) {
        checkLimit(limit);
        long below = after == null ? Long.MAX_VALUE : FileIds.parse(after).orElseThrow(() -> badCursor(after));
        return read(tx -> {
            List<Long> ids = PartnerFiles.before(tx, partnerId, below, limit + 1);
            return new Page<>(
                    ids.stream()
                            .limit(limit)
                            .flatMap(id -> PartnerFiles.find(tx, partnerId, id).stream())
                            .map(file -> describe(tx, file))
                            .toList(),
                    ids.size() > limit ? FileIds.text(ids.get(limit - 1)) : null);
        });
    }

    @Override
    public Optional<FileStatus> file(String partnerId, String fileId) {
        return read(tx -> PartnerFiles.find(tx, partnerId, fileId).map(file -> describe(tx, file)));
    }

    @Override
    public Optional<Page<PaymentResult>> payments(String partnerId, String fileId, @Nullable String after, int limit) {
        checkLimit(limit);
        int from = numberIn(after);
        return read(tx -> PartnerFiles.find(tx, partnerId, fileId).map(file -> {
            List<PaymentResult> found = paymentsFrom(tx, file, from, limit);
            int next = from + found.size();
            return new Page<>(
                    found, PaymentTables.groupOf(tx, file.id(), next).isPresent() ? Integer.toString(next) : null);
        }));
    }

    @Override
    public Optional<PaymentResult> payment(String partnerId, String paymentId) {
        return PaymentId.parse(paymentId).flatMap(id -> payment(partnerId, id));
    }

    /** A single payment's id is given out before intake has read it, and must never look unknown. */
    private Optional<PaymentResult> payment(String partnerId, PaymentId id) {
        record Found(StoredFile file, List<PaymentResult> results) {}
        return read(tx -> PartnerFiles.find(tx, partnerId, id.fileId())
                        .map(file -> new Found(file, paymentsFrom(tx, file, id.position(), 1))))
                .flatMap(found -> found.results().stream()
                        .findFirst()
                        .or(() -> Discretion.guard(() -> UnreadPayments.find(host, found.file(), id))));
    }

    @Override
    public Optional<Page<ReportInfo>> reports(String partnerId, String fileId, @Nullable String after, int limit) {
        checkLimit(limit);
        int from = numberIn(after) + 1;
        return read(tx -> PartnerFiles.find(tx, partnerId, fileId).map(file -> {
            List<WrittenReport> found = PartnerFiles.reports(tx, file, from, limit + 1);
            return new Page<>(
                    found.stream().limit(limit).map(WrittenReport::info).toList(),
                    found.size() > limit ? Integer.toString(found.get(limit - 1).number()) : null);
        }));
    }

    @Override
    public Optional<ReportInfo> report(String partnerId, String reportId) {
        return findReport(partnerId, reportId).map(WrittenReport::info);
    }

    @Override
    public Optional<ReportFile> reportContent(String partnerId, String reportId) {
        return findReport(partnerId, reportId)
                .map(report -> new ReportFile(
                        report.info().name(),
                        out -> Discretion.guard(
                                () -> report.content().open(host.database()).transferTo(out))));
    }

    @Override
    public Optional<Balance> balance(ChannelConfig channel, String account) {
        return Discretion.guard(() -> balances.of(channel, account));
    }

    @Override
    public CheckResult check(
            ChannelConfig channel,
            String fileName,
            boolean sealed,
            InputStream content,
            Consumer<PaymentResult> payments) {
        return dryRuns.check(channel, fileName, sealed, content, payments);
    }

    private <T> T read(Function<Transaction, T> query) {
        return Discretion.guard(() -> {
            try (Transaction tx = host.database().snapshot()) {
                return query.apply(tx);
            }
        });
    }

    private Optional<WrittenReport> findReport(String partnerId, String reportId) {
        Matcher parts = REPORT_ID.matcher(reportId);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int number = Integer.parseInt(parts.group(2));
        return read(tx -> PartnerFiles.find(tx, partnerId, parts.group(1))
                .flatMap(file -> PartnerFiles.reports(tx, file, number, 1).stream()
                        .filter(report -> report.number() == number)
                        .findFirst()));
    }

    private static List<PaymentResult> paymentsFrom(Transaction tx, StoredFile file, int from, int limit) {
        List<PaymentResult> found = new ArrayList<>();
        while (found.size() < limit) {
            int position = from + found.size();
            Optional<GroupStates> group = PaymentTables.groupOf(tx, file.id(), position);
            if (group.isEmpty()) {
                break;
            }
            List<PaymentResult> all =
                    PaymentTables.results(tx, file.id(), group.get().first());
            int start = position - group.get().first();
            found.addAll(all.subList(start, Math.min(all.size(), start + limit - found.size())));
        }
        return found;
    }

    private static FileStatus describe(Transaction tx, StoredFile file) {
        Tally tally = PaymentTables.tally(tx, file.id());
        return new FileStatus(
                file.textId(),
                file.arrival().name(),
                file.message().id(),
                file.arrival().correlationId(),
                file.arrival().receivedAt(),
                file.state(),
                file.reason() != null ? Status.RJCT : file.state() == FileState.RECEIVED ? Status.RCVD : tally.status(),
                tally.byStatus(),
                file.reason());
    }

    private static int numberIn(@Nullable String after) {
        if (after != null && !CURSOR.matcher(after).matches()) {
            throw badCursor(after);
        }
        return after == null ? 0 : Integer.parseInt(after);
    }

    private static void checkLimit(int limit) {
        if (limit < 1 || limit > Page.MAX_ITEMS) {
            throw new IllegalArgumentException("limit " + limit + " must be from 1 to " + Page.MAX_ITEMS + ".");
        }
    }

    private static IllegalArgumentException badCursor(String after) {
        return new IllegalArgumentException("after " + Problem.quote(after) + " is not the next of an earlier page.");
    }
}
