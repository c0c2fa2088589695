package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.Search;
import io.h2h.host.partner.Page;
import io.h2h.testkit.SamplePayments;
import java.util.List;
import org.junit.jupiter.api.Test;

class SearchPageTest extends ServedConsole {
    @Test
    void anAmountThatCouldNotBeReadIsNotShownAsZero() {
        PaymentResult refused = new PaymentResult(
                "F-1",
                SamplePayments.payment("INV-17", "0"),
                Status.RJCT,
                new Problem(ErrorCode.VAL_004, "Ambiguous."),
                "");
        Search.Hit hit = new Search.Hit("F", "ACME", now, "REJECTED", refused);
        running.put(
                Search.class,
                Reflection.newProxy(
                        Search.class,
                        (proxy, method, arguments) ->
                                new Page<>(method.getName().equals("payments") ? List.of(hit) : List.of(), null)));
        logIn("viewer", PASSWORD);

        assertThat(get("/search?q=INV-17").body()).contains("unreadable").doesNotContain("0.00");
    }
}
