package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The scenario of large pain.001 files over REST, from the first byte sent until the final report has been fetched. */
public record RestUploadBench(int count, int runs) {
    private static final double BAD_PERCENT = 1;
    private static final int WARM_UP_FILES = 2;
    private static final Duration REPORT_LIMIT = Duration.ofMinutes(30);
    private static final long LOOK_INTERVAL_MS = 20;

    /** One timed file. */
    public record Result(int payments, double secondsToReceipt, double seconds, long perSecond) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "rest-upload: %,d payments, 202 after %.3f s, report after %.3f s, %,d/s",
                    payments,
                    secondsToReceipt,
                    seconds,
                    perSecond);
        }
    }

    /** Returns the run with the median time. */
    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            RestRig rig = new RestRig(sandbox, setup);
            List<Result> results = new ArrayList<>();
            for (int i = 0; i < WARM_UP_FILES + runs; i++) {
                Result result = time(
                        rig, partner, Files.createDirectories(sandbox.folder().resolve("bench")));
                setup.progress().accept((i < WARM_UP_FILES ? "  warm-up " : "  run ") + result.sentence());
                results.add(result);
            }
            return results.stream()
                    .skip(WARM_UP_FILES)
                    .sorted(Comparator.comparingDouble(Result::seconds))
                    .toList()
                    .get(runs / 2);
        });
    }

    private Result time(RestRig rig, Partner partner, Path folder) throws IOException {
        GeneratedPayments payments = rig.payments(count, BAD_PERCENT);
        Path plain = folder.resolve("plain.xml");
        Path encrypted = folder.resolve("encrypted.pgp");
        PaymentFile.PAIN001.write(plain, "MSG-" + payments.tag(), payments);
        partner.seal(plain, encrypted);

        long start = System.nanoTime();
        String id = Json.MAPPER
                .readTree(
                        rig.call("POST", "/files?name=payments.xml.pgp", HttpRequest.BodyPublishers.ofFile(encrypted)))
                .path("id")
                .asText();
        double secondsToReceipt = (System.nanoTime() - start) / 1e9;
        byte[] report = finalReport(rig, id);
        double seconds = (System.nanoTime() - start) / 1e9;

        partner.open(Files.write(encrypted, report), plain);
        rig.audit().expectPaid(plain, payments);
        rig.expectPostings();
        return new Result(count, secondsToReceipt, seconds, Math.round(count / seconds));
    }

    private static byte[] finalReport(RestRig rig, String fileId) throws IOException {
        for (Instant limit = Instant.now().plus(REPORT_LIMIT);
                Instant.now().isBefore(limit);
                Waiting.pause(LOOK_INTERVAL_MS)) {
            for (JsonNode report : Json.MAPPER
                    .readTree(rig.get("/files/" + fileId + "/reports"))
                    .path("items")) {
                if (report.path("kind").asText().equals("final")) {
                    return rig.get("/reports/" + report.path("id").asText());
                }
            }
        }
        throw new IOException("FAILED: no final report in " + REPORT_LIMIT.toMinutes() + " minutes");
    }
}
