package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.posting;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome.InDoubt;
import io.h2h.api.banking.PostingOutcome.NotSent;
import io.h2h.api.banking.PostingOutcome.Rejected;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest {
    @TempDir
    Path dir;

    @Test
    void carriesTheBanksOwnValues() throws IOException {
        String request = sent(
                posting("7-1"),
                "user=H2H",
                "password=file:" + Files.writeString(dir.resolve("password"), "p<ss\n"),
                "header.BankId=01",
                "clockZone=Africa/Lagos",
                "trnSubType=BI",
                "customData.XferTrnAdd=<TRAN isMultiRec=\"Y\"><TRANCODE>005</TRANCODE></TRAN>");

        assertThat(request)
                .startsWith("POST /FISERVLET/fihttp HTTP/1.1\r\nHost: 127.0.0.1:")
                .containsSubsequence(
                        "<ServiceRequestId>XferTrnAdd</ServiceRequestId><ServiceRequestVersion>10.2<",
                        "<ChannelId>COR<",
                        "<BankId>01<",
                        "<MessageDateTime>2027-01-04T10:30:00.000<",
                        "<UserId>H2H</UserId><Password>p&lt;ss<",
                        "<TrnType>T</TrnType><TrnSubType>BI<",
                        "</XferTrnAddRq><XferTrnAdd_CustomData><TRAN isMultiRec=\"Y\">");
    }

    @ParameterizedTest
    @CsvSource({"1E+3,EUR,1000.00", "500.00,JPY,500", "1.5,KWD,1.500", "9999999999999999.99,EUR,9999999999999999.99"})
    void anAmountHasItsCurrencysDigits(String amount, String currency, String written) throws IOException {
        assertThat(sent(posting("7-1", amount, currency, ""))).contains("<amountValue>" + written + "<");
    }

    @Test
    void aNarrativeIsCleanedAndCutBetweenCharacters() throws IOException {
        assertThat(sent(posting("7-1", "1", "EUR", "<\0&\n😀😀"), "maxParticulars=5"))
                .contains("<TrnParticulars>&lt; &amp; 😀</TrnParticulars><PartTrnRmks>7-1<");
        assertThat(sent(posting("7-1", "1", "EUR", ""))).contains("<TrnParticulars>REF-1<");
    }

    @Test
    void whatWouldArriveChangedIsNotSent() throws IOException {
        try (ScriptedCore core = ScriptedCore.confirming();
                Finacle finacle = core.client("maxRemarks=4")) {
            assertThat(finacle.postPayment(posting("7-100"))).isInstanceOf(NotSent.class);
            assertThat(finacle.postPayment(posting("7-1", "1.005", "EUR", ""))).isInstanceOf(Rejected.class);
            assertThat(finacle.postPayment(posting("7-1", "-1", "EUR", ""))).isInstanceOf(Rejected.class);
            assertThat(finacle.postPayment(posting("7-1", "1", "ZZZ", ""))).isInstanceOf(Rejected.class);
            assertThat(finacle.postPayment(
                            new Posting("7-1", "1", "2\0", posting("").payment())))
                    .isInstanceOf(Rejected.class);
            assertThat(core.connections).isEmpty();
        }
    }

    @Test
    void aCauseHoldsNoSecretAccountOrLineBreak() throws IOException {
        String error = Fixtures.errorBody("X1").replace("Refused", "hunter2 may not\ndebit " + Fixtures.DEBIT);
        try (ScriptedCore core = new ScriptedCore((uuid, socket) -> ScriptedCore.write(
                        socket, ScriptedCore.http("200 OK", Fixtures.reply(uuid, "FAILURE", error))));
                Finacle finacle =
                        core.client("password=file:" + Files.writeString(dir.resolve("password"), "hunter2"))) {
            assertThat(((InDoubt) finacle.postPayment(posting("7-1"))).cause())
                    .contains("error X1 **** may not debit ****0101");
        }
    }

    @Test
    void aCauseHoldsNoEscapedSecretOrAccountWithLetters() throws IOException {
        String error = Fixtures.errorBody("X1").replace("Refused", "p&amp;amp;ss for NGN1234567890");
        Posting posting = new Posting(
                "7-1", "NGN1234567890", Fixtures.DEBIT, posting("7-1").payment());
        try (ScriptedCore core = new ScriptedCore((uuid, socket) -> ScriptedCore.write(
                        socket, ScriptedCore.http("200 OK", Fixtures.reply(uuid, "FAILURE", error))));
                Finacle finacle = core.client("password=file:" + Files.writeString(dir.resolve("password"), "p&ss"))) {
            assertThat(((InDoubt) finacle.postPayment(posting)).cause()).contains("error X1 **** for ****7890");
        }
    }

    private static String sent(Posting posting, String... settings) throws IOException {
        try (ScriptedCore core = ScriptedCore.confirming();
                Finacle finacle = core.client(settings)) {
            finacle.postPayment(posting);
            return core.requests.get(0);
        }
    }
}
