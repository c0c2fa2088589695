package io.h2h.rest;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewsTest {
    @Test
    void aValueDateThatCouldNotBeReadIsNull() {
        assertThat(rejectedOn(LocalDate.of(2027, 1, 4))).contains("\"valueDate\":\"2027-01-04\"");
        assertThat(rejectedOn(Payment.NO_DATE)).contains("\"valueDate\":null");
    }

    private static String rejectedOn(LocalDate valueDate) {
        Party nobody = new Party("", "", "", "");
        Payment payment = new Payment(1, "", "", "", nobody, nobody, BigDecimal.ONE, "EUR", valueDate, "", Map.of());
        return Views.payment(new PaymentResult("F-1", payment, Status.RJCT, new Problem(ErrorCode.VAL_009, "No."), ""))
                .toString();
    }
}
