package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.mistyped;
import static io.h2h.itests.fixture.Payments.naira;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.csv;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Channel;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.Sealing;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.StatusReport;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** A file's way from the partner to the ledger and back, by each channel. Every answer is held against the ledger. */
@RunWith(Parameterized.class)
public class PaymentFileTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Channel channel;

    public PaymentFileTest(String channelType) {
        channel = channelType.equals("mailbox") ? gateway.mailbox() : gateway.polled();
    }

    @Parameterized.Parameters(name = "{0}")
    public static List<String> channelTypes() {
        return List.of("mailbox", "sftp");
    }

    @Test
    public void version3IsAcknowledgedPaidAndAnsweredInVersion3() throws IOException {
        assertAcknowledgedAndPaid(pain001(ownBank(), otherBank()), "pain.002.001.03");
    }

    @Test
    public void version9IsAcknowledgedPaidAndAnsweredInVersion10() throws IOException {
        assertAcknowledgedAndPaid(pain001(ownBank(), otherBank()).inVersion(9), "pain.002.001.10");
    }

    @Test
    public void csvIsAcknowledgedPaidAndAnsweredInVersion3() throws IOException {
        assertAcknowledgedAndPaid(csv(ownBank(), otherBank()), "pain.002.001.03");
    }

    @Test
    public void aBadPaymentIsRejectedAlone() throws IOException {
        Answer answer =
                send(pain001(ownBank(), mistyped(), otherBank(), ownBank().withAmount(new BigDecimal("1.005"))));

        assertThat(answer.verdict()).isEqualTo("PART");
        assertThat(answer.statuses()).containsExactly("ACSC", "RJCT AC01", "ACSP", "RJCT CH20");
    }

    @Test
    public void aWrongControlSumRejectsTheWholeFile() throws IOException {
        PlainFile file = pain001(ownBank(), otherBank()).edited("[^>]+(</CtrlSum><InitgPty>)", "1.00$1");

        assertThat(send(file).verdict()).isEqualTo("RJCT AM16");
    }

    @Test
    public void junkThatCannotBeDecryptedIsAnswered() throws IOException {
        Answer answer = upload(pain001(ownBank()), (plain, target) -> Files.writeString(target, "No OpenPGP here.\n"))
                .answer();

        assertThat(answer.verdict()).isEqualTo("RJCT DS09");
    }

    @Test
    public void aFileSentAgainIsADuplicate() throws IOException {
        PlainFile file = pain001(ownBank(), ownBank());

        assertThat(send(file).verdict()).isEqualTo("ACSC");
        assertThat(send(file).verdict()).isEqualTo("RJCT DU01");
    }

    @Test
    public void aFileSignedByAnotherPartnerPaysNothing() throws IOException {
        assertThat(upload(pain001(ownBank()), gateway.keys().signedByRival())
                        .answer()
                        .verdict())
                .isEqualTo("RJCT DS0E");
    }

    @Test
    public void anUnsignedFilePaysNothing() throws IOException {
        assertThat(upload(pain001(ownBank()), gateway.keys().unsigned())
                        .answer()
                        .verdict())
                .isEqualTo("RJCT DS0A");
    }

    @Test
    public void anotherPartnersAccountIsNotDebited() throws IOException {
        PaymentOrder foreign = ownBank().withDebit(Payments.RIVALS_ACCOUNT, SandboxBank.today());

        assertThat(send(pain001(foreign, ownBank())).statuses()).containsExactly("RJCT AG01", "ACSC");
    }

    @Test
    public void aNairaPayrollPaysNubansHereAndAtOtherBanks() throws IOException {
        String here = SandboxBank.NIGERIAN_CLEARING_CODE;
        for (PaymentFile format : List.of(PaymentFile.PAIN001, PaymentFile.CSV)) {
            PaymentOrder wrongBank = naira(here).withCreditor(naira(here).creditAccount(), "044");
            PaymentOrder noBank = naira(here).withCreditor(naira(here).creditAccount(), "");
            PaymentOrder[] payroll = {naira(here), naira("044"), naira("011"), wrongBank, noBank};

            assertThat(send(format == PaymentFile.CSV ? csv(payroll) : pain001(payroll))
                            .statuses())
                    .as("%s", format)
                    .containsExactly("ACSC", "ACSP", "ACSP", "RJCT AC01", "RJCT RC04");
        }
    }

    private void assertAcknowledgedAndPaid(PlainFile file, String reportKind) throws IOException {
        Upload upload = upload(file, gateway.keys().signedByPartner());
        Answer answer = upload.answer();
        Answer receipt = upload.receipt();

        assertThat(receipt.verdict()).isEqualTo("RCVD");
        assertThat(answer.verdict()).isEqualTo("ACSP");
        assertThat(answer.statuses()).containsExactly("ACSC", "ACSP");
        assertThat(List.of(receipt, answer)).extracting(Answer::kind).containsOnly(reportKind);
        if (file.format() == PaymentFile.PAIN001) {
            assertThat(List.of(receipt.file(), answer.file()))
                    .extracting(StatusReport::originalMessageId)
                    .containsOnly(file.messageId());
        }
    }

    private Answer send(PlainFile file) throws IOException {
        return upload(file, gateway.keys().signedByPartner()).answer();
    }

    private Upload upload(PlainFile file, Sealing sealing) throws IOException {
        return gateway.upload(file, channel, sealing);
    }
}
