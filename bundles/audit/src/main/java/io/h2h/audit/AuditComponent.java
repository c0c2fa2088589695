package io.h2h.audit;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.background.Chore;
import io.h2h.host.operator.Audits;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.store.Database;
import io.h2h.store.file.FileIds;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves auditors, and runs the sealing and the retention in the background. */
@Component(immediate = true, configurationPid = "io.h2h.audit")
public final class AuditComponent implements Audits {
    private static final Logger LOG = LoggerFactory.getLogger(AuditComponent.class);
    private static final Duration SEAL_PAUSE = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration PURGE_PAUSE = Duration.ofHours(1);

    /** Migrated at first use, so that boot does not wait for it and a failure is tried again. */
    private final Supplier<Database> database;

    private final ThisNode node;
    private final Operations operations;
    private final BundleChanges bundles;
    private final List<Chore> chores = new ArrayList<>();
    private volatile Head logged = Head.EMPTY;

    @Activate
    public AuditComponent(
            @Reference Database store,
            @Reference ThisNode node,
            @Reference Operations operations,
            @Reference BundleChanges bundles,
            Map<String, Object> settings) {
        this.database = Suppliers.memoize(() -> migrated(store));
        this.node = node;
        this.operations = operations;
        this.bundles = bundles;
        chores.add(new Chore("h2h-audit-sealer", "Sealing the audit trail", Duration.ZERO, SEAL_PAUSE, this::catchUp));
        chores.add(new Chore("h2h-audit-head", "Logging the audit chain's head", MINUTE, MINUTE, this::logHead));
        Object days = settings.get("retentionDays");
        if (days != null) {
            retainFor(days.toString());
        }
    }

    static Database migrated(Database store) {
        store.migrate("audit", AuditComponent.class, "V1__audit_chain.sql");
        return store;
    }

    private void retainFor(String setting) {
        Integer days = Ints.tryParse(setting.strip());
        if (days == null || days < 1 || days > Purge.MAX_DAYS) {
            LOG.error("Retention is off: retentionDays is {}, not 1 to {}", Problem.quote(setting), Purge.MAX_DAYS);
            return;
        }
        chores.add(new Chore(
                "h2h-audit-retention",
                "Purging old files",
                MINUTE,
                PURGE_PAUSE,
                () -> LOG.info("{}", purge(days, "retention", false))));
    }

    @Deactivate
    void close() {
        bundles.noteIfStopping();
        chores.forEach(Chore::close);
        try {
            bundles.store(database.get(), node);
            database.get().run(Sealer::addLink);
            logHead();
        } catch (GatewayException e) {
            LOG.warn("The last records are left for the next start to seal: {}", e.toString());
        }
    }

    private void catchUp() {
        bundles.store(database.get(), node);
        new Sealer(database.get()).seal();
    }

    private void logHead() {
        Head head = database.get().call(Head::of);
        if (!head.equals(logged)) {
            LOG.info("The audit chain's head is {}", head);
            logged = head;
        }
    }

    @Override
    public Verification verify(@Nullable String earlierHead) {
        Head earlier = earlierHead == null ? Head.EMPTY : Head.parse(earlierHead);
        catchUp();
        return Verifier.verify(database.get(), earlier);
    }

    @Override
    public List<Trace.Event> events(Instant since, int limit) {
        bundles.store(database.get(), node);
        return database.get().call(tx -> GatewayEvents.newest(tx, since, limit));
    }

    @Override
    public void exportEvidence(String id, String actor, OutputStream zip) throws IOException {
        Trace trace = operations
                .trace(id)
                .orElseThrow(
                        () -> new IllegalArgumentException("No file or payment has the id " + Problem.quote(id) + "."));
        PaymentResult payment = trace.payment();
        long fileId = FileIds.parse(trace.file().id()).orElseThrow();
        new Evidence(database.get(), fileId, payment == null ? null : payment.id()).export(node, actor, zip);
    }

    @Override
    public Purged purge(int olderThanDays, String actor, boolean dryRun) {
        return new Purge(database.get(), node, actor, olderThanDays).run(dryRun);
    }
}
