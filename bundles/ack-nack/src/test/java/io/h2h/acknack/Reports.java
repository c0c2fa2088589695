package io.h2h.acknack;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.report.Status;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports to write, and a way to write them. */
final class Reports {
    static final Problem BAD_ACCOUNT = new Problem(ErrorCode.VAL_002, "Line 3: the account is wrong.");
    private static final String[] AWKWARD = {
        "<",
        "&",
        "]]>",
        "\"",
        "'",
        "\0",
        "\u001b",
        "\u0085",
        "\r\n",
        "\t",
        " ",
        "\ufffe",
        "\uffff",
        "\ud83d",
        "\ude00",
        "😀",
        "😀😀😀😀😀😀😀😀😀",
        "é",
        "=",
        "+",
        "-",
        "@",
        ";",
        ",",
        "a",
        "x".repeat(34),
        "y".repeat(104)
    };

    private Reports() {}

    static PaymentResult result(String batch, String reference, Status status, Problem reason) {
        Payment payment = new Payment(
                3,
                batch,
                "I-" + reference,
                reference,
                SamplePayments.DEBTOR,
                SamplePayments.CREDITOR,
                new BigDecimal("10.50"),
                "EUR",
                LocalDate.of(2027, 1, 4),
                "Salary",
                Map.of());
        return new PaymentResult("F-" + reference, payment, status, reason, reason == null ? "CORE-" + reference : "");
    }

    static Report mixed(String messageName) {
        return of(
                messageName,
                List.of(
                        result("B1", "A", Status.ACSC, null),
                        result("B1", "B", Status.RJCT, BAD_ACCOUNT),
                        result("B2", "C", Status.ACSP, null),
                        result("B2", "D", Status.PDNG, new Problem(ErrorCode.FIN_006, ""))));
    }

    static Report of(String messageName, List<PaymentResult> results) {
        Map<Status, Long> counts =
                results.stream().collect(Collectors.groupingBy(PaymentResult::status, Collectors.counting()));
        return report(messageName, "MSG-1", Status.ofGroup(counts.keySet()), null, counts, results);
    }

    static Report report(
            String messageName,
            String messageId,
            Status status,
            Problem reason,
            Map<Status, Long> counts,
            Iterable<PaymentResult> results) {
        return new Report(
                "R-1",
                Report.Kind.FINAL,
                "pay.7.final",
                Instant.parse("2027-01-04T12:00:00.123456789Z"),
                messageId + ".csv",
                messageName,
                messageId,
                status,
                reason,
                counts,
                results);
    }

    /** Every text is awkward, and every status turns up at every level. */
    static Report awkward(Random random) {
        List<PaymentResult> results = new ArrayList<>();
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        for (int i = random.nextInt(6); i > 0; i--) {
            Party party = new Party(text(random), text(random), text(random), text(random));
            Payment payment = new Payment(
                    i,
                    text(random),
                    text(random),
                    text(random),
                    party,
                    party,
                    BigDecimal.TEN,
                    text(random),
                    Payment.NO_DATE,
                    text(random),
                    Map.of());
            Status status = pick(random, Status.values());
            counts.merge(status, 1L, Long::sum);
            results.add(new PaymentResult("F-" + i, payment, status, problem(random), text(random)));
        }
        String messageName = random.nextBoolean() ? "pain.001.001.09" + text(random) : text(random);
        return report(messageName, text(random), pick(random, Status.values()), problem(random), counts, results);
    }

    static byte[] bytes(ReportFormat format, Report report) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("The stream is the caller's");
            }
        };
        format.write(report, out, new StepRun());
        return out.toByteArray();
    }

    private static Problem problem(Random random) {
        return random.nextBoolean() ? null : new Problem(pick(random, ErrorCode.values()), text(random) + text(random));
    }

    private static String text(Random random) {
        return Stream.generate(() -> pick(random, AWKWARD))
                .limit(random.nextInt(3) * random.nextInt(9))
                .collect(Collectors.joining());
    }

    private static <T> T pick(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
