package io.h2h.web;

import io.h2h.api.Payment;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.Search;

/** A payment as the templates show it. */
record PaymentRow(Search.Hit hit, PaymentResult result, Payment payment, Wording.Money money) {
    PaymentRow(Search.Hit hit) {
        this(
                hit,
                hit.result(),
                hit.result().payment(),
                Wording.money(
                        hit.result().payment().amount(), hit.result().payment().currency()));
    }
}
