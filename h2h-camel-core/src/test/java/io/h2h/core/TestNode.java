package io.h2h.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.core.intake.DuplicateCheck;
import io.h2h.core.intake.FileReception;
import io.h2h.core.meter.Meters;
import io.h2h.core.operator.HostOperations;
import io.h2h.core.operator.StoredVersions;
import io.h2h.core.posting.PostingAudit;
import io.h2h.core.posting.PostingOptions;
import io.h2h.core.posting.PostingPhase;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.StepRegistry;
import io.h2h.core.single.SingleSubmissions;
import io.h2h.core.step.Host;
import io.h2h.core.work.Workers;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Trace;
import io.h2h.host.operator.Versions;
import io.h2h.host.step.FileScope;
import io.h2h.store.TestDatabase;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.key.KeyIndex;
import io.h2h.store.payment.RecentGroups;
import io.h2h.store.work.Claim;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.osgi.framework.Version;

/** The host with no container: real workers, Camel and PostgreSQL around scripted steps. */
final class TestNode implements BeforeEachCallback, AfterEachCallback {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    final TestDatabase store;
    final ScriptedConfig config;
    final ScriptedCore core;
    final StepRegistry registry = new StepRegistry(PATIENCE);

    private final String name;
    private final Duration stepLimit;
    private final Map<String, Report> written;
    private final List<Report> delivered;
    private final List<TestNode> peers = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicBoolean stopping = new AtomicBoolean();
    private final CamelContext camel = new DefaultCamelContext();
    private volatile InstantSource time = InstantSource.system();
    private Host host;
    private Workers workers;

    TestNode() {
        this(Duration.ofSeconds(20));
    }

    TestNode(Duration stepLimit) {
        this.name = "node";
        this.stepLimit = stepLimit;
        store = new TestDatabase();
        config = new ScriptedConfig();
        core = new ScriptedCore();
        written = new ConcurrentHashMap<>();
        delivered = new CopyOnWriteArrayList<>();
    }

    private TestNode(TestNode first) {
        name = "peer";
        stepLimit = first.stepLimit;
        store = first.store;
        config = first.config;
        core = first.core;
        written = first.written;
        delivered = first.delivered;
    }

    static ConditionFactory await() {
        return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10));
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        store.beforeEach(context);
        boot();
    }

    /** A second node, with the same database, configuration, core banking and outbox, until the test ends. */
    TestNode startPeer() throws Exception {
        TestNode peer = new TestNode(this);
        peers.add(peer);
        peer.boot();
        return peer;
    }

    private void boot() throws Exception {
        camel.setStreamCaching(false);
        camel.start();
        InstantSource current = () -> time.instant();
        host = new Host(
                camel,
                store.database(),
                new KeyIndex(),
                new RecentGroups(),
                config,
                registry,
                new Meters(),
                current.withZone(ZoneOffset.UTC),
                name,
                threads,
                stepLimit,
                stopping::get);
        install(
                "PGP_DECRYPT",
                1,
                exchange -> ScriptedFile.decrypt(
                        exchange, () -> FileScope.of(exchange).signatureProven("signed by ACME")));
        install("TRANSFORM_INBOUND", 1, ScriptedFile::transform);
        install("IDEMPOTENCY_CHECK", 1, new DuplicateCheck());
        install("POST", 1, exchange -> Postings.of(exchange).sendThrough(core));
        install("EMIT_AUDIT", 1, new PostingAudit());
        install("TRANSFORM_ACK", 1, this::write);
        install(
                "DELIVER_ACK",
                1,
                exchange -> delivered.add(written.get(ReportFile.of(exchange).name())));
        start(true);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        beginToStop();
        for (TestNode peer : peers) {
            peer.afterEach(context);
        }
        stop();
        camel.stop();
        threads.shutdownNow();
    }

    void start(boolean clearingAvailable) throws Exception {
        stopping.set(false);
        workers = new Workers(host);
        workers.start(new PostingOptions(clearingAvailable, false));
    }

    void beginToStop() {
        stopping.set(true);
    }

    void stop() throws Exception {
        beginToStop();
        workers.stop(PATIENCE);
    }

    /** Takes the one file over while its worker is alive, and runs its posting phase as another node would. */
    void loseFileToAnotherNode() {
        // In one transaction, so that no renewal comes in between.
        Claim claim = store.database().call(tx -> {
            tx.update("UPDATE work SET leased_until = '-infinity' WHERE kind = 'POSTING'");
            return TestDatabase.claimPayments(tx).orElseThrow();
        });
        StoredFile file =
                store.database().call(tx -> FileTable.find(tx, claim.fileId())).orElseThrow();
        new PostingPhase(host, new PostingOptions(true, false), () -> false).run(claim, file);
    }

    void freezeClockAt(Instant now) {
        time = InstantSource.fixed(now);
    }

    /** The usual steps have version 1, so a higher one replaces them. */
    Offer install(String code, int version, Processor step) {
        Offer offer = new Offer(Kind.STEP, code, "", code, new Version(version, 0, 0), step);
        registry.add(offer);
        return offer;
    }

    /** Withdraws the older versions too, which files that are under way would keep. */
    void replace(String code, int version, Processor step) {
        List<Offer> older = registry.all().stream()
                .filter(offer -> offer.name().equals(code))
                .toList();
        install(code, version, step);
        registry.withdraw(older);
    }

    /** Returns the file's id. */
    String send(String... lines) throws IOException {
        return sendAs("pay.txt.pgp", UUID.randomUUID().toString(), lines);
    }

    String sendAs(String fileName, String claim, String... lines) throws IOException {
        return receive(ScriptedConfig.CHANNEL, fileName, claim, lines);
    }

    String sendAsRival(String... lines) throws IOException {
        return receive(
                ScriptedConfig.RIVALS_CHANNEL, "pay.txt.pgp", UUID.randomUUID().toString(), lines);
    }

    private String receive(ChannelConfig channel, String fileName, String claim, String... lines) throws IOException {
        byte[] content = String.join("\n", lines).getBytes(UTF_8);
        return new FileReception(host, workers::fileReceived)
                .receive(channel, fileName, claim, null, new ByteArrayInputStream(content));
    }

    SinglePayments singlePayments() {
        return new SingleSubmissions(host, workers::hurry);
    }

    Versions versions() {
        return new StoredVersions(host);
    }

    /** Cuts every wait short, but for those that need an operator. */
    void skipWaits() {
        store.update("UPDATE work SET due_at = now() WHERE token IS NULL AND due_at <> 'infinity'");
        store.update("UPDATE core_breaker SET retry_at = now() WHERE probe_token IS NULL");
    }

    /** The details of a file's events of one kind. */
    List<String> events(String fileId, String event) {
        return trace(fileId).events().stream()
                .filter(found -> found.event().equals(event))
                .map(Trace.Event::detail)
                .toList();
    }

    /** The bundles and versions that the trace names for a step. */
    List<String> versionsOf(String fileId, String step) {
        return trace(fileId).events().stream()
                .filter(event -> event.step().equals(step))
                .map(Trace.Event::bundle)
                .toList();
    }

    Host host() {
        return host;
    }

    Operations operations() {
        return new HostOperations(host);
    }

    Trace trace(String id) {
        return operations().trace(id).orElseThrow();
    }

    /** In the order of delivery. */
    List<Report> reports(String fileId) {
        return delivered.stream().filter(r -> r.id().startsWith(fileId)).toList();
    }

    Report awaitReport(String fileId, Report.Kind kind) {
        return await().until(
                        () -> reports(fileId).stream()
                                .filter(report -> report.kind() == kind)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    Report awaitFinal(String fileId) {
        return awaitReport(fileId, Report.Kind.FINAL);
    }

    void awaitWaiting(String fileId, ErrorCode code) {
        await().until(() -> awaitWaiting(fileId).code() == code);
    }

    Problem awaitWaiting(String fileId) {
        return await().until(() -> trace(fileId).file().waitingFor(), Objects::nonNull);
    }

    /** Each payment's status, with the code of its reason if it has one. */
    static List<String> outcomes(Report report) {
        return ImmutableList.copyOf(report.payments()).stream()
                .map(result -> result.status()
                        + (result.reason() == null ? "" : " " + result.reason().code()))
                .toList();
    }

    private void write(Exchange exchange) {
        Report report = (Report) exchange.getIn().getBody();
        // The payments can be read only while the report is being written.
        Report kept = new Report(
                report.id(),
                report.kind(),
                report.baseName(),
                report.createdAt(),
                report.fileName(),
                report.messageName(),
                report.messageId(),
                report.status(),
                report.reason(),
                report.counts(),
                ImmutableList.copyOf(report.payments()));
        written.put(report.baseName(), kept);
        exchange.getIn()
                .setBody(new ReportFile(
                        report.baseName(), out -> out.write(report.id().getBytes(UTF_8))));
    }
}
