package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.daysLater;
import static io.h2h.itests.fixture.Payments.mistyped;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.Payments.withCurrency;
import static io.h2h.itests.fixture.Payments.withReference;
import static io.h2h.itests.fixture.PlainFile.csv;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.junit.Rule;
import org.junit.Test;

/** What counts as a repeat, and what does not. */
public class DuplicatesTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void theContentOfAnAcceptedFileIsADuplicateWhoseReportTellsOfTheFirst() throws IOException {
        PlainFile file = csv(ownBank(), mistyped());
        assertThat(gateway.send(file).verdict()).isEqualTo("PART");

        Upload again = gateway.upload(file, gateway.polled(), gateway.keys().signedByPartner("--armor"));

        Answer answer = again.answer();
        assertThat(answer.verdict()).isEqualTo("RJCT DU01");
        assertThat(answer.file().explanation()).contains("PART", "resend rejected payments");
        assertThat(again.listing().path("state").asText()).isEqualTo("DUPLICATE");
    }

    @Test
    public void theSameContentSealedInTextModeIsADuplicate() throws IOException {
        PlainFile file = csv(ownBank(), ownBank());
        assertThat(gateway.send(file).verdict()).isEqualTo("ACSC");

        Upload again = gateway.upload(file, gateway.mailbox(), gateway.keys().signedByPartner("--textmode"));

        assertThat(again.answer().verdict()).isEqualTo("RJCT DU01");
    }

    @Test
    public void theMessageIdOfAnAcceptedFileIsADuplicate() throws IOException {
        PlainFile file = pain001(ownBank());
        assertThat(gateway.send(file).verdict()).isEqualTo("ACSC");

        assertThat(gateway.send(file.withPayments(ownBank())).verdict()).isEqualTo("RJCT DU01");
    }

    @Test
    public void aPaymentRepeatedInOneFileIsPaidOnce() throws IOException {
        PaymentOrder payment = ownBank();

        assertThat(statusesOf(payment, otherBank(), payment)).containsExactly("ACSC", "ACSP", "RJCT AM05");
    }

    @Test
    public void aPaymentRepeatedInAnotherFileIsRejectedHoweverItIsWritten() throws IOException {
        PaymentOrder payment = ownBank().withAmount(new BigDecimal("12.50"));
        String spaced = payment.creditAccount().toLowerCase(Locale.ROOT).replaceAll("(.{4})", "$1 ");
        assertThat(statusesOf(payment)).containsExactly("ACSC");

        assertThat(statusesOf(payment, ownBank())).containsExactly("RJCT AM05", "ACSC");
        assertThat(gateway.send(csv(payment.withCreditor(spaced, "").withAmount(new BigDecimal("12.5"))))
                        .statuses())
                .containsExactly("RJCT AM05");
    }

    @Test
    public void aValueDateUpToFiveDaysApartIsHeldAndSixDaysApartIsPaid() throws IOException {
        PaymentOrder[] first = {ownBank(), ownBank(), daysLater(ownBank(), -5), ownBank(), daysLater(ownBank(), -6)};
        assertThat(statusesOf(first)).containsOnly("ACSC");

        Answer answer = gateway.send(pain001(
                daysLater(first[0], -1),
                daysLater(first[1], -5),
                daysLater(first[2], 5),
                daysLater(first[3], -6),
                daysLater(first[4], 6)));

        assertHeld(answer.payments().subList(0, 3));
        assertThat(answer.statuses().subList(3, 5)).containsOnly("ACSC");
    }

    @Test
    public void aNearValueDateInTheSameFileIsHeld() throws IOException {
        PaymentOrder payment = ownBank();

        Answer answer = gateway.send(pain001(payment, daysLater(payment, -1)));

        assertThat(answer.statuses()).startsWith("ACSC");
        assertHeld(answer.payments().subList(1, 2));
    }

    @Test
    public void aRejectedFileIsNewWhenItComesAgain() throws IOException {
        PlainFile file = pain001(ownBank(), ownBank());
        PlainFile miscounted = file.edited("2(</NbOfTxs><CtrlSum>[^<]+</CtrlSum><InitgPty>)", "3$1");

        assertThat(gateway.send(miscounted).verdict()).isEqualTo("RJCT AM19");
        assertThat(gateway.send(miscounted).verdict()).isEqualTo("RJCT AM19");
        assertThat(gateway.send(file).verdict()).isEqualTo("ACSC");
    }

    @Test
    public void aFileWhosePaymentsWereAllRejectedIsNewWhenItComesAgain() throws IOException {
        PaymentOrder payment = ownBank();
        PlainFile file = pain001(payment, mistyped());
        gateway.core().refuse(payment.debitAccount(), "E0015");
        assertThat(gateway.send(file).statuses()).containsExactly("RJCT AM04", "RJCT AC01");
        gateway.core().recover();

        assertThat(gateway.send(file).statuses()).containsExactly("ACSC", "RJCT AC01");
    }

    @Test
    public void aRejectedPaymentIsNewWhenItComesAgain() throws IOException {
        PaymentOrder paid = ownBank();
        PaymentOrder refusedByCore = ownBank();
        PaymentOrder refusedByRule = ownBank().withAmount(new BigDecimal("9000.00"));
        gateway.core().refuse(refusedByCore.creditAccount(), "GF3");
        gateway.useProfile("rules: [{field: amount, max: '5000'}]");
        assertThat(statusesOf(paid, refusedByCore, refusedByRule)).containsExactly("ACSC", "RJCT AC06", "RJCT AM02");
        gateway.core().recover();
        gateway.useProfile("rules: []");

        assertThat(statusesOf(paid, refusedByCore, refusedByRule)).containsExactly("RJCT AM05", "ACSC", "ACSC");
    }

    @Test
    public void theReferenceAloneIsNoDuplicate() throws IOException {
        gateway.useProfile(
                "steps: {intake: [PGP_DECRYPT, TRANSFORM_INBOUND, {BUSINESS_VALIDATE: {maxDaysPast: 40}}, IDEMPOTENCY_CHECK]}");
        PaymentOrder salary = daysLater(ownBank(), -30);
        assertThat(statusesOf(salary)).containsExactly("ACSC");

        assertThat(statusesOf(
                        daysLater(salary, 30),
                        withCurrency(salary, "USD"),
                        salary.withAmount(salary.amount().add(new BigDecimal("0.01"))),
                        salary.withCreditor(ownBank().creditAccount(), SandboxBank.BIC),
                        salary.withDebit(SandboxBank.DEBIT_ACCOUNTS.get(1), salary.valueDate())))
                .containsOnly("ACSC");
    }

    @Test
    public void equalPaymentsUnderDifferentReferencesAreNoDuplicates() throws IOException {
        PaymentOrder payment = ownBank();

        assertThat(statusesOf(payment, withReference(payment, "SECOND"))).containsExactly("ACSC", "ACSC");
        assertThat(statusesOf(withReference(payment, "THIRD"))).containsExactly("ACSC");
    }

    @Test
    public void equalPaymentsWithNoReferenceArePaidInOneFileAndHeldAcrossFiles() throws IOException {
        PaymentOrder empty = withReference(ownBank(), "");
        PaymentOrder notProvided = withReference(ownBank(), "NOTPROVIDED");

        assertThat(gateway.send(csv(empty, empty, notProvided, notProvided)).verdict())
                .isEqualTo("ACSC");
        assertHeld(gateway.send(csv(empty, notProvided)).payments());
        assertHeld(gateway.send(pain001(withReference(empty, "NOTPROVIDED"))).payments());
    }

    private List<String> statusesOf(PaymentOrder... payments) throws IOException {
        return gateway.send(pain001(payments)).statuses();
    }

    private static void assertHeld(List<PaymentStatus> payments) {
        assertThat(payments).isNotEmpty().allSatisfy(payment -> {
            assertThat(payment.status()).isEqualTo("PDNG");
            assertThat(payment.explanation()).startsWith("IDEM_003");
        });
    }
}
