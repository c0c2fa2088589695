package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.daysLater;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.DescribedApi;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.junit.Rule;
import org.junit.Test;

/** Banking days, cancellation, limits and account inquiry, from a profile's YAML to the partner's report. */
public class CalendarAndLimitsTest {
    private static final byte[] NO_BODY = {};

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aPaymentDatedOnAHolidayRollsAndCanBeCancelled() throws IOException {
        PaymentOrder today = ownBank();
        LocalDate mayDay = today.valueDate().withMonth(5).withDayOfMonth(1);
        LocalDate holiday = mayDay.isAfter(today.valueDate().plusDays(1)) ? mayDay : mayDay.plusYears(1);
        PaymentOrder later = daysLater(ownBank(), (int) ChronoUnit.DAYS.between(today.valueDate(), holiday));
        gateway.useProfile("""
                steps:
                  intake: [PGP_DECRYPT, TRANSFORM_INBOUND, {BUSINESS_VALIDATE: {maxDaysAhead: 400}},
                    {CUT_OFF: {holidays: [TARGET], weekend: [], openOn: [%s]}}, IDEMPOTENCY_CHECK]
                """.formatted(today.valueDate()));
        Upload upload = gateway.upload(pain001(today, later));

        Answer answer = upload.answer();
        assertThat(answer.statuses()).containsExactly("ACSC", "PDNG DT06");
        assertThat(answer.payments().get(1).explanation()).contains("paid on " + holiday.plusDays(1));

        String id = upload.listing().path("id").asText();
        DescribedApi acme = new DescribedApi(gateway.api("ACME"));
        DescribedApi rival = new DescribedApi(gateway.api("RIVAL"));
        rival.post(404, "/payments/" + id + "-2/cancel", NO_BODY);
        rival.post(404, "/files/" + id + "/cancel", NO_BODY);
        assertThat(acme.get(200, "/payments/" + id + "-2").path("status").asText())
                .isEqualTo("PDNG");
        acme.post(409, "/payments/" + id + "-1/cancel", NO_BODY);
        assertThat(acme.post(200, "/payments/" + id + "-2/cancel", NO_BODY)
                        .path("cancelled")
                        .asInt())
                .isOne();
        assertThat(acme.post(200, "/files/" + id + "/cancel", NO_BODY))
                .hasToString("{\"cancelled\":1,\"rejected\":0,\"tooLate\":1}");
        assertThat(acme.get(200, "/payments/" + id + "-2")
                        .at("/reason/isoReason")
                        .asText())
                .isEqualTo("DS02");
        Gateway.patiently()
                .until(() -> acme.get(200, "/files/" + id + "/reports")
                        .findValuesAsText("kind")
                        .contains("update"));
    }

    @Test
    public void aDaysLimitCountsWhatPassedTheInquiryUntilItIsCancelled() throws IOException {
        gateway.useProfile("""
                batchSize: 2
                steps:
                  screening:
                    - ACCOUNT_INQUIRY
                    - LIMITS:
                        limits:
                          - {per: file, count: 3}
                          - {per: day, currency: EUR, amount: 100}
                """);
        PaymentOrder closed = inAWeek(60);
        gateway.core().refuse(closed.creditAccount(), "GF4");
        Upload upload = gateway.upload(pain001(closed, inAWeek(70), inAWeek(40), inAWeek(30)));

        assertThat(upload.answer().statuses()).containsExactly("RJCT AC04", "PDNG NARR", "RJCT AM14", "PDNG NARR");
        String day = closed.valueDate().toString();
        assertThat(gateway.console().output("h2h:limits", "--day", day))
                .containsPattern("ACME .* EUR .* 100.00 +\\| 100 +\\| 2 ");

        assertThat(gateway.console()
                        .output("h2h:cancel", upload.listing().path("id").asText()))
                .contains("Cancelled: 2.");
        assertThat(gateway.console().output("h2h:limits", "--day", day))
                .containsPattern("ACME .* EUR .* 0 +\\| 100 +\\| 0 ");
    }

    private static PaymentOrder inAWeek(int euros) {
        return daysLater(ownBank(), 7).withAmount(new BigDecimal(euros + ".00"));
    }
}
