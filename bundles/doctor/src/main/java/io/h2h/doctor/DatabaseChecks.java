package io.h2h.doctor;

import io.h2h.api.Settings;
import io.h2h.host.operator.Doctor.Level;
import io.h2h.store.Transaction;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** PostgreSQL's settings, the way to it, and its clock. */
final class DatabaseChecks {
    private static final int OLDEST_VERSION = 15;
    private static final int SPARE_CONNECTIONS = 10;
    private static final Duration SKEW_TO_WARN = Duration.ofSeconds(1);
    private static final Duration SKEW_TO_FAIL = Duration.ofSeconds(10);

    private DatabaseChecks() {}

    /** The server's settings, and under names with a space, what is true of this connection. */
    static Settings read(Transaction tx) {
        Map<String, Object> values = new HashMap<>();
        tx.list("""
                SELECT name, setting FROM pg_settings
                UNION ALL SELECT 'is superuser', current_setting('is_superuser')
                UNION ALL SELECT 'uses tls', ssl::text FROM pg_stat_ssl WHERE pid = pg_backend_pid()
                UNION ALL SELECT 'is local', coalesce(inet_client_addr() <<= ANY ('{127.0.0.0/8,::1}'::inet[]), true)::text""", row -> Map.entry(row.getString(1), String.valueOf(row.getString(2))))
                .forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        return new Settings(values);
    }

    static void checkServer(Findings out, Settings server, Installation node) {
        int version = Integer.parseInt(server.text("server_version_num")) / 10_000;
        out.judge(
                version >= OLDEST_VERSION,
                Level.FAIL,
                "PostgreSQL is version " + version + ".",
                "Use version 15 or later.");
        String encoding = server.text("server_encoding");
        out.judge(
                encoding.equals("UTF8"),
                Level.FAIL,
                "The encoding is " + encoding + ".",
                "Create the database with ENCODING 'UTF8'.");
        requireOn(out, server, "fsync", Level.FAIL, "a power cut can forget postings, which are then paid twice");
        requireOn(out, server, "full_page_writes", Level.FAIL, "a power cut can corrupt the database");
        requireOn(out, server, "synchronous_commit", Level.FAIL, "a crash can forget what was committed");
        requireOn(out, server, "autovacuum", Level.FAIL, "the tables of work grow and slow down");
        requireOn(
                out,
                server,
                "archive_mode",
                Level.WARN,
                "a restore loses all since the last backup, unless WAL is streamed away");
        if (server.text("is superuser").equals("on")) {
            out.warn("The gateway logs in as a superuser.", "Give it a role that only owns its database.");
        }
        if (!server.flag("is local", false)) {
            Settings pool = node.settings(Installation.DATABASE);
            boolean verified = server.flag("uses tls", false)
                    && (pool.text("url", "").contains("sslmode=verify-full")
                            || pool.text("sslmode", "").equals("verify-full"));
            out.judge(
                    verified,
                    Level.FAIL,
                    "The connection is " + (verified ? "" : "not ") + "TLS with a verified server.",
                    "Add ?sslmode=verify-full&sslrootcert=FILE to H2H_DB_URL.");
        }
        if (node.flag("h2h.synchronousStandby")
                && (server.text("synchronous_standby_names").isBlank()
                        || !Set.of("on", "remote_apply").contains(server.text("synchronous_commit")))) {
            out.fail(
                    "h2h.synchronousStandby is true, but commits wait for no standby.",
                    "Set synchronous_standby_names, or remove the property: a fail-over could pay twice.");
        }
    }

    /** The pools are those of all nodes that run. */
    static void checkConnections(Findings out, Settings server, List<Integer> pools) {
        int wanted = pools.stream().mapToInt(Integer::intValue).sum();
        int reserved = Integer.parseInt(server.text("superuser_reserved_connections"));
        int usable = Integer.parseInt(server.text("max_connections")) - reserved;
        out.judge(
                usable >= wanted + SPARE_CONNECTIONS,
                usable >= wanted ? Level.WARN : Level.FAIL,
                "The server allows " + usable + " connections, and " + pools.size() + " node(s) may open " + wanted
                        + ".",
                "Set max_connections to " + (wanted + reserved + SPARE_CONNECTIONS)
                        + " or more, and restart PostgreSQL.");
    }

    static void checkClock(Findings out, Transaction tx, Clock clock) {
        Instant before = clock.instant();
        Instant theirs = tx.first("SELECT clock_timestamp() AS at", row -> Transaction.instant(row, "at"))
                .orElseThrow();
        Instant after = clock.instant();
        // What the round trip can explain is no skew.
        Duration skew = Collections.max(
                List.of(Duration.ZERO, Duration.between(theirs, before), Duration.between(after, theirs)));
        out.judge(
                skew.compareTo(SKEW_TO_WARN) < 0,
                skew.compareTo(SKEW_TO_FAIL) < 0 ? Level.WARN : Level.FAIL,
                "This node's clock is " + skew.toMillis() + " ms from the database's.",
                "Run NTP on both machines: cut-offs, signatures and extracts go by the clock.");
    }

    private static void requireOn(Findings out, Settings server, String name, Level otherwise, String risk) {
        String value = server.text(name);
        out.judge(
                !value.equals("off"),
                otherwise,
                name + " is " + value + ".",
                "Set " + name + " = on in postgresql.conf, or " + risk + ".");
    }
}
