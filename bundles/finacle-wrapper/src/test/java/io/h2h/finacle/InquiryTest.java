package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.finacle;
import static io.h2h.finacle.Fixtures.posting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.sandbox.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InquiryTest {
    @ParameterizedTest
    @EnumSource
    void findsWhatTheSimulatorPostedAndNothingElse(Dialect dialect, @TempDir Path dir) throws IOException {
        try (Simulator simulator = Simulator.start(0, dir.resolve("ledger"));
                Finacle finacle = finacle("http", simulator.port(), "dialect=" + dialect, "inquiryScript=find.scr")) {
            finacle.postPayment(posting("7-1"));
            assertThat(finacle.postingInquiry(posting("7-2"))).isEqualTo(new InquiryOutcome.NotFound());

            finacle.postPayment(posting("7-2"));
            assertThat(finacle.postingInquiry(posting("7-2"))).isEqualTo(new InquiryOutcome.Posted("S2"));
            assertThat(finacle.postingInquiry(posting("7-2", "10.51", "EUR", "")))
                    .isInstanceOf(InquiryOutcome.Unknown.class);

            simulator.control("{\"dropBeforePosting\":1}");
            assertThat(finacle.postingInquiry(posting("7-3"))).isInstanceOf(InquiryOutcome.Unknown.class);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NotFound | SUCCESS | <PaymentId>7-1</PaymentId><Result>NOT_FOUND</Result>
            Unknown  | FAILURE | <PaymentId>7-1</PaymentId><Result>NOT_FOUND</Result>
            Unknown  | SUCCESS | <PaymentId>7-2</PaymentId><Result>NOT_FOUND</Result>
            Unknown  | SUCCESS | <PaymentId>7-1</PaymentId><Result>NOT_FOUND</Result><TrnId>M4</TrnId>
            Unknown  | SUCCESS | <PaymentId>7-1</PaymentId><Result>NOT_FOUND</Result><ErrorCode>X</ErrorCode>
            Unknown  | SUCCESS | <PaymentId>7-1</PaymentId>
            Unknown  | SUCCESS | <PaymentId>7-1</PaymentId><Result>POSTED</Result><Amount>10.50</Amount><Currency>EUR</Currency>
            Unknown  | SUCCESS | <PaymentId>7-1</PaymentId><Result>POSTED</Result><TrnId>M4</TrnId><Amount>10.50</Amount><Currency>NGN</Currency>
            Posted   | SUCCESS | <PaymentId>7-1</PaymentId><Result>POSTED</Result><TrnId>M4</TrnId><Amount>10.50</Amount><Currency>EUR</Currency>
            """)
    void believesOnlyACleanAnswerAboutThisPayment(String outcome, String status, String answer) throws IOException {
        String body = "<executeFinacleScriptResponse><executeFinacleScript_CustomData>" + answer
                + "</executeFinacleScript_CustomData></executeFinacleScriptResponse>";
        Reply reply = Reply.read(
                Fixtures.reply("U1", status, body).getBytes(UTF_8),
                new Request("U1", "", Dialect.HTTP),
                new XmlParser(1),
                ErrorMap.read(Settings.NONE));

        assertThat(reply.inquiryOutcome(posting("7-1")).getClass().getSimpleName())
                .isEqualTo(outcome);
    }

    @Test
    void hasNoInquiryAndAllowsFiveMinutesUnlessConfigured(@TempDir Path dir) throws IOException {
        try (Simulator simulator = Simulator.start(0, dir.resolve("ledger"));
                Finacle plain = finacle("http", simulator.port());
                Finacle quick = finacle("http", simulator.port(), "longestProcessingTime=2s")) {
            assertThat(plain.postingInquiry(posting("7-1"))).isEqualTo(new InquiryOutcome.Unsupported());
            assertThat(plain.longestProcessingTime()).isEqualTo(Duration.ofMinutes(5));
            assertThat(quick.longestProcessingTime()).isEqualTo(Duration.ofSeconds(2));
            assertThatThrownBy(() -> finacle("http", simulator.port(), "longestProcessingTime=0s"))
                    .isInstanceOf(InvalidSetting.class);
        }
    }
}
