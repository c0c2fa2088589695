package io.h2h.sandbox.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.sandbox.Json;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconciliationTest {
    private final GeneratedPayments payments =
            new GeneratedPayments(1, 3, 0, GeneratedPayments.References.ASCENDING, LocalDate.of(2027, 1, 4));
    private final List<PaymentOrder> orders = new ArrayList<>();
    private final List<LedgerEntry> ledger = new ArrayList<>();
    private final List<Path> reports = new ArrayList<>();
    private final Path folder;

    ReconciliationTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @BeforeEach
    void answerAndPostTruly() throws IOException {
        payments.forEach(orders::add);
        for (int i = 0; i < orders.size(); i++) {
            ledger.add(posting("7-" + (i + 1), orders.get(i)));
        }
        reports.add(report("pay.7.received", "RCVD"));
        reports.add(report("pay.7.final", "ACSP", "ACSP", "ACSP", "ACSP"));
    }

    @Test
    void trueBooksHaveNoBreach() throws IOException {
        assertThat(breaches()).isEmpty();
    }

    @Test
    void findsAPaymentPostedTwice() throws IOException {
        ledger.add(ledger.get(1));
        assertThat(breaches()).containsExactly("Payment 7-2 is in the ledger twice");
    }

    @Test
    void findsALostPayment() throws IOException {
        ledger.remove(2);
        assertThat(breaches()).containsExactly("Payment 7-3 is not in the ledger");
    }

    @Test
    void findsPostingsThatNobodyAskedFor() throws IOException {
        ledger.add(posting("7-4", orders.get(0)));
        ledger.add(posting("8-1", orders.get(0)));
        assertThat(breaches()).hasSize(2).allMatch(breach -> breach.endsWith("was not to be paid"));
    }

    @Test
    void findsAChangedAmount() throws IOException {
        ledger.set(0, posting("7-1", orders.get(0).withAmount(new BigDecimal("0.001"))));
        assertThat(breaches()).singleElement().asString().contains("7-1 was posted with another amount");
    }

    @Test
    void findsAPendingPaymentAndOneLeftOut() throws IOException {
        report("pay.7.final", "PDNG", "ACSP", "PDNG");
        assertThat(breaches())
                .satisfiesExactly(
                        first -> assertThat(first).contains(orders.get(1).reference() + " PDNG"),
                        second -> assertThat(second).contains("has 3 payments"));
    }

    @Test
    void findsAMissingReport() throws IOException {
        reports.remove(0);
        assertThat(breaches()).singleElement().asString().contains("has the reports [final]");
    }

    @Test
    void findsAFileThatWasTakenTwice() throws IOException {
        reports.add(report("pay.8.received", "RCVD"));
        assertThat(breaches()).singleElement().asString().contains("[final, received, received]");
    }

    private List<String> breaches() throws IOException {
        Path file = folder.resolve("ledger.ndjson");
        Json.MAPPER.writer().writeValues(file.toFile()).writeAll(ledger).close();
        Breaches breaches = new Breaches();
        Reconciliation.run(
                List.of(new SentFile("pay", PaymentFile.CSV, payments, Instant.EPOCH)),
                reports,
                file,
                (report, plain) -> Files.copy(report, plain, StandardCopyOption.REPLACE_EXISTING),
                breaches);
        return breaches.first();
    }

    private Path report(String name, String fileStatus, String... statuses) throws IOException {
        StringBuilder xml = new StringBuilder(
                "<Document><OrgnlGrpInfAndSts><GrpSts>" + fileStatus + "</GrpSts></OrgnlGrpInfAndSts>");
        for (int i = 0; i < statuses.length; i++) {
            xml.append("<TxInfAndSts><OrgnlEndToEndId>%s</OrgnlEndToEndId><TxSts>%s</TxSts></TxInfAndSts>"
                    .formatted(orders.get(i).reference(), statuses[i]));
        }
        return Files.writeString(folder.resolve(name + ".xml.pgp"), xml.append("</Document>"));
    }

    private static LedgerEntry posting(String id, PaymentOrder order) {
        return new LedgerEntry(
                "T" + id,
                id,
                order.debitAccount().substring(12),
                SandboxBank.settlementAccount(Currency.getInstance(order.currency())),
                order.amount(),
                order.currency(),
                order.valueDate().toString());
    }
}
