package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Updates;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class BatchBookingTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Before
    public void bookInBatches() throws IOException {
        gateway.useProfile("steps: {posting: [{FINACLE_POST: {batchBooking: preferred, maxCredits: 4}}, EMIT_AUDIT]}");
    }

    @Test
    public void aBadCreditIsFoundAndRejectedAlone() throws IOException {
        List<PaymentOrder> payments = ownBank(8);
        gateway.core().refuse(payments.get(5).creditAccount(), "GF4");

        Upload upload = gateway.upload(pain001(payments));

        assertThat(upload.answer().statuses())
                .containsExactly("ACSC", "ACSC", "ACSC", "ACSC", "ACSC", "RJCT AC04", "ACSC", "ACSC");
        assertThat(upload.postings()).hasSize(7);
        assertThat(upload.postings().stream().map(LedgerEntry::trnId).distinct())
                .as("four, two and one")
                .hasSize(3);
    }

    @Test
    public void aLostReplyPutsTheBatchInDoubtAndAnExtractSettlesEachPayment() throws IOException {
        PaymentOrder[] payments = {ownBank(), ownBank(), ownBank()};
        gateway.core().hangUpAfterNextPosting();
        Upload upload = gateway.upload(pain001(payments));
        assertThat(upload.answer().doubts()).isEqualTo(3);
        String fileId = upload.answer().fileId();
        assertThat(gateway.console().output("h2h:trace", fileId + "-2")).contains("in batch " + fileId + "-1+");

        Path extract = Files.writeString(
                gateway.newFile("extract.csv"),
                upload.postings().stream()
                        .map(credit -> credit.paymentId() + "," + credit.trnId() + "," + credit.amount())
                        .collect(Collectors.joining("\n", "payment_id,reference,amount\n", "")));
        gateway.console().output("h2h:load-extract", extract.toString());

        assertThat(Updates.awaitLast(gateway, fileId, payments).statuses()).containsOnly("ACSC");
    }
}
