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
    private final List<SentFile> sent =
            new ArrayList<>(List.of(new SentFile("pay", PaymentFile.CSV, payments, Instant.EPOCH, 1)));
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
        assertThat(breaches())
                .satisfiesExactly(
                        untrue -> assertThat(untrue).contains("ACSP  of 7-3, which is not in the ledger"),
                        lost -> assertThat(lost).isEqualTo("Payment 7-3 is not in the ledger"));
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
        answerAgain("pay", "RJCT AM05");
        assertThat(breaches()).singleElement().asString().contains("more often than it was sent");
    }

    @Test
    void aSecondCopyMayBeRefusedButNotPaid() throws IOException {
        sent.add(new SentFile("copy", PaymentFile.PAIN001, payments, Instant.EPOCH, 1));
        answerAgain("copy", "RJCT AM05");
        assertThat(breaches()).isEmpty();

        report("copy.8.final", "PART", "ACSP", "RJCT AM05", "RJCT AM05");
        ledger.add(posting("8-1", orders.get(0)));
        assertThat(breaches()).containsExactly("Payment 8-1 is in the ledger twice");
    }

    @Test
    void findsARejectionOfAPaymentThatWasPosted() throws IOException {
        report("pay.7.final", "PART", "ACSP", "RJCT AM05", "ACSP");
        assertThat(breaches()).singleElement().asString().contains("RJCT AM05 of 7-2, which is in the ledger");
    }

    @Test
    void amidFaultsAnUpdateMaySettleAPaymentButNotUnsettleOne() throws IOException {
        report("pay.7.final", "PDNG", "ACSP", "PDNG", "ACSP");
        assertThat(breaches(Reconciliation.Rules.AMID_FAULTS))
                .singleElement()
                .asString()
                .contains("PDNG  of 7-2");

        reports.add(report("pay.7-10.update", "ACSP", "ACSP", "ACSP", "ACSP"));
        assertThat(breaches(Reconciliation.Rules.AMID_FAULTS)).isEmpty();

        reports.add(report("pay.7-9.update", "PDNG", "PDNG", "ACSP", "ACSP"));
        assertThat(breaches(Reconciliation.Rules.AMID_FAULTS))
                .singleElement()
                .asString()
                .contains("PDNG  of 7-1");
    }

    private void answerAgain(String stem, String status) throws IOException {
        reports.add(report(stem + ".8.received", "RCVD"));
        reports.add(report(stem + ".8.final", "RJCT", status, status, status));
    }

    private List<String> breaches() throws IOException {
        return breaches(Reconciliation.Rules.UNDISTURBED);
    }

    private List<String> breaches(Reconciliation.Rules rules) throws IOException {
        Path file = folder.resolve("ledger.ndjson");
        Json.MAPPER.writer().writeValues(file.toFile()).writeAll(ledger).close();
        Breaches breaches = new Breaches();
        new Reconciliation(
                        rules,
                        (report, plain) -> Files.copy(report, plain, StandardCopyOption.REPLACE_EXISTING),
                        breaches)
                .run(sent, reports, file);
        return breaches.first();
    }

    private Path report(String name, String fileStatus, String... statuses) throws IOException {
        StringBuilder xml = new StringBuilder(
                "<Document><OrgnlGrpInfAndSts><GrpSts>" + fileStatus + "</GrpSts></OrgnlGrpInfAndSts>");
        for (int i = 0; i < statuses.length; i++) {
            xml.append(
                    "<TxInfAndSts><OrgnlEndToEndId>%s</OrgnlEndToEndId><TxSts>%s</TxSts><Rsn><Cd>%s</Cd></Rsn></TxInfAndSts>"
                            .formatted(
                                    orders.get(i).reference(),
                                    statuses[i].substring(0, 4),
                                    statuses[i].substring(4).strip()));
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
