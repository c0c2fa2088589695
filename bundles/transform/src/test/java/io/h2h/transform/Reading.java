package io.h2h.transform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSource;
import io.h2h.testkit.CollectingSink;
import io.h2h.testkit.CollectingSink.Rejection;
import io.h2h.testkit.StepRun;
import io.h2h.transform.csv.CsvFormat;
import io.h2h.transform.fixed.FixedWidthFormat;
import io.h2h.transform.json.JsonFormat;
import io.h2h.transform.pain001.Pain001Format;
import io.h2h.transform.xlsx.XlsxFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** All that the step hands to the host for one file. */
final class Reading {
    /** Accepted or not, in the order of their lines. */
    final List<Payment> payments;

    final List<Problem> problems;
    final CollectingSink found;

    private Reading(CollectingSink found) {
        this.found = found;
        payments = Stream.concat(
                        found.accepted().stream(), found.rejected().stream().map(Rejection::payment))
                .sorted(Comparator.comparingInt(Payment::line))
                .toList();
        problems = found.rejected().stream().map(Rejection::reason).toList();
    }

    static StepRun host(String fileName) {
        return new StepRun()
                .withFileName(fileName)
                .withExtension(PaymentFormat.class, CsvFormat.NAME, new CsvFormat())
                .withExtension(PaymentFormat.class, JsonFormat.NAME, new JsonFormat())
                .withExtension(PaymentFormat.class, XlsxFormat.NAME, new XlsxFormat())
                .withExtension(PaymentFormat.class, FixedWidthFormat.NAME, new FixedWidthFormat())
                .withExtension(PaymentFormat.class, Pain001Format.NAME, new Pain001Format());
    }

    static String fixture(String name) {
        try {
            return Resources.toString(Resources.getResource(Reading.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    static Reading of(StepRun host, String text) throws Exception {
        return of(host, bytes(text));
    }

    static Reading of(StepRun host, InputStream content) throws Exception {
        CollectingSink found = new CollectingSink();
        ((PaymentSource) host.call(new TransformInbound(), content).getIn().getBody()).readInto(found);
        return new Reading(found);
    }

    static Reading of(StepRun host, byte[] content) throws Exception {
        return of(host, new ByteArrayInputStream(content));
    }

    static Problem refusal(StepRun host, byte[] content) {
        return refusal(host, new ByteArrayInputStream(content));
    }

    static Problem refusal(StepRun host, String text) {
        return refusal(host, bytes(text));
    }

    static Problem refusal(StepRun host, InputStream content) {
        return assertThrows(GatewayException.class, () -> of(host, content)).problem();
    }

    Payment onlyAccepted() {
        assertThat(problems).isEmpty();
        assertThat(payments).hasSize(1);
        return payments.get(0);
    }

    Problem onlyProblem() {
        assertThat(problems).hasSize(1);
        return problems.get(0);
    }
}
