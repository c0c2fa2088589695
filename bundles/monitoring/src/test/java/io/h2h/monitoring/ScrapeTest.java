package io.h2h.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.h2h.host.channel.Reception;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.FlowStatistics;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.Measurements;
import io.h2h.host.operator.PostingControl;
import io.h2h.store.Database;
import io.h2h.store.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.postgresql.ds.PGSimpleDataSource;

class ScrapeTest {
    private static final Path ROOT = Path.of("../..");
    private static final Instant LATER = Instant.parse("2099-01-01T00:00:00Z");

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final FixedServices services = new FixedServices();
    private final Readiness readiness = new Readiness(services, threads);

    @BeforeEach
    void runANode() {
        Instant then = Instant.now().minusSeconds(600);
        services.present.put(Database.class, store.database());
        services.offer(Reception.class, Map.of());
        services.offer(
                Measurements.class,
                Map.of(
                        "steps", List.of(new Measurements.Step("PGP_DECRYPT", "ACME", 3, 1, 1_500_000_000)),
                        "postings", List.of(new Measurements.Count("ACME", "posted", 7)),
                        "completed", List.of(new Measurements.Count("ACME", "ACSC", 7)),
                        "coreLatencies",
                                List.of(new Measurements.Latency(
                                        "finacle", List.of(Duration.ofMillis(5)), List.of(2L, 1L), 9_000_000))));
        services.offer(
                PostingControl.class,
                Map.of(
                        "nodes",
                        List.of(),
                        "obstacles",
                        new PostingControl.Obstacles(
                                List.of(new PostingControl.Pause("ACME", "bob", "", then)),
                                List.of(new PostingControl.Circuit("finacle", "refused", then, then)),
                                null)));
        services.offer(
                EventBacklogs.class,
                Map.of("list", List.of(new EventBacklogs.Backlog("clearing", "kafka", List.of(), 4, then, "", ""))));
        services.offer(
                FlowStatistics.class,
                Map.of("list", List.of(new FlowStatistics.Step("f", "a\"b\nc", "to", 1, 0, 1, 1))));
        services.offer(
                Keys.class,
                Map.of(
                        "list",
                        List.of(
                                key(null, "sign, encrypt", null, Keys.State.ACTIVE),
                                key("ACME", "sign", Instant.now(), Keys.State.EXPIRING),
                                key("ACME", "sign", LATER, Keys.State.ACTIVE),
                                key("ACME", "encrypt", LATER, Keys.State.REVOKED))));
        ClearingNotices.Proposal entry = new ClearingNotices.Proposal(1, "olga", then, "", 2, 0, List.of());
        services.offer(
                ClearingNotices.class, Map.of("overview", new ClearingNotices.Overview("", 0, null, List.of(entry))));
        file("PENDING", "PPDDHXF");
        file("COMPLETED", "PPPP");
        store.update("UPDATE work SET wait_kind = 'DEAD_LETTER', wait_code = 'SYS_002', due_at = 'infinity'");
    }

    @AfterEach
    void stop() {
        threads.shutdownNow();
    }

    @Test
    void itCountsWhatWaitsAndWhatWasDone() throws IOException {
        assertThat(scrape().lines())
                .contains(
                        "h2h_doubts 2.0",
                        "h2h_holds 1.0",
                        "h2h_notice_entries 1.0",
                        "h2h_dead_letters 2.0",
                        "h2h_queue_overdue_seconds 0.0",
                        "h2h_pending_payments{partner=\"ACME\",state=\"scheduled\"} 1.0",
                        "h2h_queue_depth{partner=\"ACME\",phase=\"posting\",state=\"dead_letter\"} 2.0",
                        "h2h_step_seconds_total{partner=\"ACME\",step=\"PGP_DECRYPT\"} 1.5",
                        "h2h_core_latency_seconds_bucket{provider=\"finacle\",le=\"0.005\"} 2",
                        "h2h_core_latency_seconds_count{provider=\"finacle\"} 3",
                        "h2h_flow_messages_total{flow=\"f\",step=\"a\\\"b\\nc\"} 1.0");
    }

    @Test
    void workIsOverdueFromWhenItFellDueNotFromWhenItsFileCame() throws IOException {
        store.update("UPDATE payment_file SET received_at = now() - interval '9 days'");
        store.update("UPDATE work SET wait_kind = 'PLANNED', due_at = now() - interval '400 s'");

        assertThat(scrape()).containsPattern("(?m)^h2h_queue_overdue_seconds 4\\d\\d\\.");
    }

    @Test
    void aKeyEndsWithItsLastSuccessor() throws IOException {
        assertThat(scrape().lines())
                .contains(
                        "h2h_key_expiry_timestamp_seconds{partner=\"\",use=\"sign\"} +Inf",
                        "h2h_key_expiry_timestamp_seconds{partner=\"ACME\",use=\"sign\"} "
                                + (double) LATER.getEpochSecond(),
                        "h2h_key_expiry_timestamp_seconds{partner=\"ACME\",use=\"encrypt\"} 0.0");
    }

    @Test
    void aSourceThatHangsIsNamedAndAskedOnlyOnce() throws IOException {
        AtomicInteger asked = new AtomicInteger();
        CountDownLatch end = new CountDownLatch(1);
        services.present.put(EventBacklogs.class, (EventBacklogs) () -> {
            asked.incrementAndGet();
            Uninterruptibles.awaitUninterruptibly(end);
            return List.of();
        });
        Scrape scrape = new Scrape(services, readiness, threads, ROOT, Duration.ofMillis(20));

        await().untilAsserted(() -> assertThat(new String(scrape.text(null), UTF_8))
                .contains("h2h_source_up{source=\"events\"} 0.0", "h2h_doubts 2.0"));
        scrape.text(null);

        await().untilAsserted(() -> assertThat(asked).hasValue(1));
        end.countDown();
    }

    @Test
    void withNoDatabaseItAnswersAndIsNotReady() throws IOException {
        services.present.remove(Database.class);

        assertThat(scrape())
                .contains("h2h_ready 0.0", "h2h_source_up{source=\"queues\"} 0.0", "h2h_step_calls_total")
                .doesNotContain("h2h_doubts");
        assertThat(readiness.obstacle()).contains("The database does not answer.");
    }

    @Test
    void anOpenCircuitAndAPauseLeaveItReadyButStoppingDoesNot() {
        assertThat(readiness.obstacle()).isEmpty();
        services.booted = false;
        assertThat(readiness.obstacle()).contains("The node is starting or stopping.");
    }

    @Test
    void alertsAndTheManualNameOnlyWhatIsExported() throws IOException {
        try (HikariDataSource pool = new HikariDataSource(idlePool())) {
            services.present.put(DataSource.class, pool);
            String text = scrape();
            String manual = Files.readString(ROOT.resolve("docs/monitoring.md"));
            List<String> exported = matches("(?m)^(?:# TYPE )?(h2h_\\w+)", text);

            assertThat(matches("(h2h_\\w+)", rules() + manual + runbook()))
                    .isNotEmpty()
                    .isSubsetOf(exported);
            assertThat(matches("# TYPE (\\w+)", text)).isSubsetOf(matches("(h2h_\\w+)", manual));
            assertThat(matches("expr: (.*)", rules()))
                    .allMatch(rule -> rule.contains("h2h_") || rule.startsWith("up{"));
        }
    }

    @Test
    void eachAlertHasItsEntryInTheRunbook() throws IOException {
        List<String> alerts = matches("- alert: (\\w+)", rules());

        assertThat(matches("(?m)^## (.*)", runbook())).isNotEmpty().isEqualTo(alerts);
        assertThat(matches("runbook: docs/runbook.md#(.*)", rules()))
                .isEqualTo(alerts.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList());
    }

    private String scrape() throws IOException {
        return new String(new Scrape(services, readiness, threads, ROOT, Duration.ofMinutes(1)).text(LATER), UTF_8);
    }

    private void file(String state, String payments) {
        long id = store.receiveFile();
        store.update("UPDATE payment_file SET state = ? WHERE id = ?", state, id);
        store.update("INSERT INTO group_state VALUES (?, 0, ?, true)", id, payments.getBytes(UTF_8));
    }

    private static HikariConfig idlePool() {
        HikariConfig config = new HikariConfig();
        config.setDataSource(new PGSimpleDataSource());
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        return config;
    }

    private static Keys.Key key(@Nullable String partnerId, String use, @Nullable Instant end, Keys.State state) {
        return new Keys.Key(partnerId, "F", "F", "Ed25519", use, end, state, "");
    }

    private static String rules() throws IOException {
        return Files.readString(ROOT.resolve("karaf-assembly/src/main/resources/share/alerts.yml"));
    }

    private static String runbook() throws IOException {
        return Files.readString(ROOT.resolve("docs/runbook.md"));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
