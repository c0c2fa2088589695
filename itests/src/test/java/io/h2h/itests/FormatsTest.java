package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.payments.FixedWidthWriter;
import io.h2h.sandbox.payments.Packing;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** A small file of each format, from the mailbox to the ledger and back. */
@RunWith(Parameterized.class)
public class FormatsTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final PaymentFile format;
    private final Packing packing;

    public FormatsTest(PaymentFile format, Packing packing) {
        this.format = format;
        this.packing = packing;
    }

    @Parameterized.Parameters(name = "{0} {1}")
    public static List<Object[]> formats() {
        return List.of(
                new Object[] {PaymentFile.XLSX, Packing.NONE},
                new Object[] {PaymentFile.JSON, Packing.NONE},
                new Object[] {PaymentFile.NDJSON, Packing.GZIP},
                new Object[] {PaymentFile.FIXED, Packing.NONE},
                new Object[] {PaymentFile.MT101, Packing.NONE},
                new Object[] {PaymentFile.NACHA, Packing.ZIP});
    }

    @Test
    public void theGoodPaymentIsPaidAndTheBadOneRejected() throws IOException {
        if (format == PaymentFile.FIXED || format == PaymentFile.NACHA) {
            gateway.useProfile(profile());
        }
        List<PaymentOrder> payments = List.of(format.fit(Payments.otherBank()), format.fit(Payments.mistyped()));
        String messageId = "FORMAT-" + format;
        Path plain = gateway.newFile("payments." + format.extension());
        format.write(plain, messageId, payments);
        Path packed = packing.pack(plain);

        Answer answer = gateway.upload(
                        new PlainFile(format, messageId, "", payments),
                        gateway.mailbox(),
                        (text, target) -> gateway.keys().signedByPartner().seal(packed, target))
                .answer();

        assertThat(answer.statuses())
                .as("%s", answer)
                .containsExactly("ACSP", format == PaymentFile.NACHA ? "RJCT RC04" : "RJCT AC01");
    }

    private String profile() {
        ObjectNode settings = Json.MAPPER.createObjectNode();
        if (format == PaymentFile.FIXED) {
            FixedWidthWriter.settings(settings);
        } else {
            settings.put("debitAccount", SandboxBank.DEBIT_ACCOUNTS.get(0));
        }
        return "steps: {intake: [PGP_DECRYPT, FILE_VALIDATE, {TRANSFORM_INBOUND: " + settings
                + "}, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]}";
    }
}
