package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.WebUser;
import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Stores many payments, waits for the search index, and times each page of the web console. */
public record ConsoleBench(int files, int paymentsPerFile) {

    /** Further files are copies of these in the database, under new references: sealing each would take an hour. */
    private static final int MAX_SENT_FILES = 100;

    private static final int TIMES = 7;
    private static final int HELD = 120;
    private static final double BAD_PERCENT = 1;
    private static final Duration LIMIT = Duration.ofMinutes(30);

    private static final String COPY = """
            WITH copy AS MATERIALIZED (
                SELECT f.id AS source, f.id + n AS id, left(f.name, 12) AS tag, upper(left(md5(f.name || n), 12)) AS new_tag
                FROM payment_file f, generate_series(1, ?) n ORDER BY n LIMIT ?),
            files AS (
                INSERT INTO payment_file (id, partner_id, channel_name, message_type, claim, name, correlation_id, received_at,
                    content_id, size_bytes, profile_id, state)
                SELECT c.id, partner_id, channel_name, message_type, new_tag, replace(name, tag, new_tag), gen_random_uuid(),
                    received_at, content_id, size_bytes, profile_id, state FROM copy c JOIN payment_file f ON f.id = source),
            payments AS (
                INSERT INTO payment_group SELECT c.id, first_position, decode(replace(encode(payments, 'escape'), tag, new_tag), 'escape')
                FROM copy c JOIN payment_group ON file_id = source),
            states AS (
                INSERT INTO group_state (file_id, first_position, states, screened)
                SELECT c.id, first_position, states, screened FROM copy c JOIN group_state ON file_id = source)
            INSERT INTO payment_journal (file_id, first_position, node, token, changes)
            SELECT c.id, first_position, node, token, changes FROM copy c JOIN payment_journal j ON file_id = source ORDER BY j.id""";

    /** In milliseconds, as the client saw them; {@code slowest} includes the first, with nothing warm. */
    public record Timing(String page, double median, double slowest) {}

    public record Result(long payments, int files, List<Timing> pages) {
        public String sentence() {
            return String.format(
                            Locale.ROOT,
                            "%,d payments in %,d files; median and slowest of %d requests:",
                            payments,
                            files,
                            TIMES)
                    + pages.stream()
                            .map(one -> String.format(
                                    Locale.ROOT,
                                    "%n  %-26s %6.0f ms %6.0f ms",
                                    one.page(),
                                    one.median(),
                                    one.slowest()))
                            .collect(Collectors.joining());
        }
    }

    private record Probe(String name, String path, String expected) {}

    private record Sent(String fileId, GeneratedPayments payments) {}

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox(Keyring.KeyType.CURVE25519, (sandbox, partner) -> {
            RestRig rig = new RestRig(sandbox, setup);
            Console console = sandbox.runningNode().console();
            int sent = Math.min(files, MAX_SENT_FILES);
            Sent oldest = send(sandbox, partner, rig, rig.payments(paymentsPerFile, BAD_PERCENT));
            for (int i = 1; i < sent; i++) {
                send(sandbox, partner, rig, rig.payments(paymentsPerFile, BAD_PERCENT));
            }
            setup.progress().accept("Sent " + sent + " files" + (files > sent ? "; copying them" : ""));
            copy(sandbox, sent);
            Configuration holding = new Configuration(sandbox.keys());
            holding.postThrough("memory");
            ArrayNode rules = holding.document().withArray("/partners/0/profiles/0/rules");
            rules.addObject()
                    .put("field", "amount")
                    .put("max", "0.001")
                    .put("currency", "EUR")
                    .put("action", "hold");
            holding.applyThrough(console);
            String heldFile = send(sandbox, partner, rig, rig.payments(HELD, 0)).fileId();
            setup.progress().accept("Waiting for the search index");
            await(
                    "the index",
                    () -> console.json("h2h:today").at("/indexLag/payments").asLong() == 0);
            WebUser user = new WebUser(sandbox, "admin");
            user.post("review/propose", Map.of("id", heldFile, "decision", "RELEASE", "reason", "Timing"));
            String yaml =
                    console.output("h2h:config-export", SandboxBank.PARTNER_ID).replace("0.001", "0.002");
            user.post("configuration/edit", Map.of("yaml", yaml, "reason", "Timing"));
            List<Timing> timings = new ArrayList<>();
            for (Probe probe : probes(oldest)) {
                timings.add(time(user, probe));
            }
            return new Result((long) files * paymentsPerFile, files, timings);
        });
    }

    private List<Probe> probes(Sent oldest) {
        String file = "files/" + oldest.fileId();
        String last = oldest.fileId() + "-" + paymentsPerFile;
        String reference = oldest.payments().reference(paymentsPerFile - 1);
        PaymentOrder first = oldest.payments().iterator().next();
        return List.of(
                new Probe("today", "", "Held"),
                new Probe("files", "files", ".csv.pgp"),
                new Probe("files, none matching", "files?state=REJECTED", "No files"),
                new Probe("file", file, first.reference()),
                new Probe("file, last page", file + "?after=" + last, reference),
                new Probe("file, rejected", file + "?status=RJCT", "Payments"),
                new Probe("payment", "payments/" + last, reference),
                new Probe("search: reference", "search?q=" + reference, last),
                new Probe("search: credit account", "search?q=" + first.creditAccount(), "/console/payments/"),
                new Probe("search: debit account", "search?q=" + first.debitAccount(), "/console/payments/"),
                new Probe("search: file name", "search?q=" + oldest.payments().tag(), file),
                new Probe("search: file id", "search?q=" + oldest.fileId(), file),
                new Probe("search: nothing", "search?q=NO-SUCH-THING", "Nothing was found."),
                new Probe("review", "review", "Proposal 1"),
                new Probe("proposal", "proposals/1", "Release"),
                new Probe("configuration", "configuration", "Timing"),
                new Probe("new draft", "configuration/edit", "partners"),
                new Probe("draft", "drafts/1", "0.002"),
                new Probe("change", "changes/1", "Difference"),
                new Probe("partners", "partners", SandboxBank.PARTNER_ID),
                new Probe("partner", "partners/" + SandboxBank.PARTNER_ID, "FINACLE_POST"),
                new Probe("plugins", "plugins", "PGP_DECRYPT"));
    }

    private static Timing time(WebUser user, Probe probe) throws IOException {
        List<Double> times = new ArrayList<>();
        while (times.size() < TIMES) {
            long start = System.nanoTime();
            String page = user.get(probe.path());
            times.add((System.nanoTime() - start) / 1e6);
            SoapRig.expect(page.contains(probe.expected()), probe.name() + " lacks " + probe.expected());
        }
        return new Timing(probe.name(), BenchResult.median(times), Collections.max(times));
    }

    private static Sent send(Sandbox sandbox, Partner partner, RestRig rig, GeneratedPayments payments)
            throws IOException {
        Path plain = sandbox.folder().resolve("payments.csv");
        Path sealed = sandbox.folder().resolve(payments.tag() + ".csv.pgp");
        PaymentFile.CSV.write(plain, payments.tag(), payments);
        partner.seal(plain, sealed);
        JsonNode receipt = Json.MAPPER.readTree(
                rig.call("POST", "/files?name=" + sealed.getFileName(), HttpRequest.BodyPublishers.ofFile(sealed)));
        String id = receipt.path("id").asText();
        await(
                "file " + id,
                () -> Json.MAPPER
                        .readTree(rig.get("/files/" + id))
                        .path("state")
                        .asText()
                        .matches("COMPLETED|PENDING"));
        Files.delete(sealed);
        return new Sent(id, payments);
    }

    private static void await(String what, Waiting.Condition done) throws IOException {
        SoapRig.expect(Waiting.within(LIMIT, done), "no end of waiting for " + what);
    }

    private void copy(Sandbox sandbox, int sent) throws IOException {
        try (Connection database =
                        DriverManager.getConnection(sandbox.postgres().jdbcUrl());
                PreparedStatement copy = database.prepareStatement(COPY)) {
            copy.setInt(1, files / sent);
            copy.setInt(2, files - sent);
            copy.execute();
        } catch (SQLException e) {
            throw new IOException("The files could not be copied: " + e.getMessage(), e);
        }
    }
}
