package io.h2h.web;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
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

    /** A reader stores zero for an amount that it could not read. */
    boolean amountUnread() {
        Problem reason = result.reason();
        return payment.amount().signum() == 0
                && reason != null
                && (reason.code() == ErrorCode.VAL_004 || reason.code() == ErrorCode.VAL_013);
    }
}
