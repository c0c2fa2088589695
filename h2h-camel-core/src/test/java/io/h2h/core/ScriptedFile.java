package io.h2h.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.format.PaymentSource;
import io.h2h.testkit.SamplePayments;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;

/**
 * Stand-ins for decryption and a file format. The lines are {@code id TEXT}, {@code file COUNT SUM}, {@code batch COUNT
 * SUM}, and {@code pay REFERENCE AMOUNT [DATE]} for this bank or {@code remit} likewise for another.
 */
final class ScriptedFile {
    static final LocalDate TODAY = LocalDate.now(ScriptedConfig.ZONE);

    private static final Party CUSTOMER = new Party("Ada Example", "DE77100100100123456789", "", "");

    private ScriptedFile() {}

    static String[] payments(int count) {
        return payments("R", count);
    }

    static String[] payments(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "pay " + prefix + i + " 1.00")
                .toArray(String[]::new);
    }

    /** As with OpenPGP, the verdict on the signature comes only after the last byte. */
    static void decrypt(Exchange exchange, Runnable atEnd) {
        exchange.getIn()
                .setBody(new FilterInputStream((InputStream) exchange.getIn().getBody()) {
                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        int count = super.read(bytes, offset, length);
                        if (count < 0) {
                            atEnd.run();
                        }
                        return count;
                    }
                });
    }

    static void transform(Exchange exchange) {
        InputStream content = (InputStream) exchange.getIn().getBody();
        exchange.getIn().setBody((PaymentSource) sink -> new BufferedReader(new InputStreamReader(content, UTF_8))
                .lines()
                .forEach(line -> read(line.split(" "), sink)));
    }

    private static void read(String[] words, PaymentSink sink) {
        switch (words[0]) {
            case "id" -> sink.identify("TEST", words[1]);
            case "file" -> sink.declareFile(totals(words));
            case "batch" -> sink.startBatch("B", totals(words));
            case "pay" -> sink.accept(payment(words).withParties(SamplePayments.DEBTOR, CUSTOMER));
            case "remit" -> sink.accept(payment(words));
            default -> throw new GatewayException(ErrorCode.FILE_001, "Unknown word " + words[0] + ".");
        }
    }

    private static DeclaredTotals totals(String[] words) {
        return new DeclaredTotals(Long.valueOf(words[1]), new BigDecimal(words[2]), 1);
    }

    private static Payment payment(String[] words) {
        return SamplePayments.payment(words[1], words[2])
                .withValueDate(words.length > 3 ? LocalDate.parse(words[3]) : TODAY);
    }
}
