package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.daysLater;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import org.junit.Rule;
import org.junit.Test;

public class PostingTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aPaymentThatTheCoreRefusesIsRejectedAlone() throws IOException {
        PaymentOrder toClosedAccount = ownBank();
        gateway.core().refuse(toClosedAccount.creditAccount(), "GF4");

        assertThat(gateway.send(pain001(ownBank(), toClosedAccount)).statuses()).containsExactly("ACSC", "RJCT AC04");
    }

    @Test
    public void aConnectionDroppedAfterPostingLeavesADoubtThatNoResendingPaysAgain() throws IOException {
        PaymentOrder[] payments = {ownBank(), ownBank(), ownBank()};
        gateway.core().hangUpAfterNextPosting();

        Upload upload = gateway.upload(pain001(payments));
        Answer answer = upload.answer();

        assertThat(answer.verdict()).isEqualTo("PDNG");
        assertThat(answer.statuses()).containsExactlyInAnyOrder("ACSC", "ACSC", "PDNG NARR");
        assertThat(answer.doubts()).isOne();
        assertThat(upload.listing().path("inDoubt").asInt()).isOne();
        assertThat(gateway.send(pain001(payments)).statuses()).containsOnly("RJCT AM05");
        assertThat(upload.postings()).hasSize(3);
    }

    @Test
    public void aConnectionDroppedBeforePostingIsADoubtTooAndIsNotRetried() throws IOException {
        gateway.core().hangUpBeforeNextPosting();

        Upload upload = gateway.upload(pain001(ownBank()));

        assertThat(upload.answer().doubts()).isOne();
        assertThat(upload.postings()).isEmpty();
    }

    @Test
    public void aFileWaitsWithNoDoubtWhileTheCoreIsDownAndIsPaidOnceItIsBack() throws IOException {
        assertThat(gateway.send(pain001(ownBank(5))).verdict())
                .as("with connections left in the pool")
                .isEqualTo("ACSC");
        gateway.core().stop();

        Upload upload = gateway.upload(pain001(ownBank(20)));
        assertThat(upload.awaitObstacle("FIN_007").path("inDoubt").asInt()).isZero();
        assertThat(upload.isAnswered()).isFalse();
        gateway.core().recover();

        assertThat(upload.answer().verdict()).isEqualTo("ACSC");
    }

    @Test
    public void aPaymentDatedInTheFutureIsNotPosted() throws IOException {
        Answer answer = gateway.send(pain001(ownBank(), daysLater(ownBank(), 2)));

        assertThat(answer.verdict()).isEqualTo("PDNG");
        assertThat(answer.statuses()).containsExactly("ACSC", "PDNG NARR");
        assertThat(answer.payments().get(1).explanation()).startsWith("VAL_017");
    }
}
