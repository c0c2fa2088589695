package io.h2h.transform.pain001;

import static java.util.Objects.requireNonNullElse;

import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.PlainDecimal;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;

/** Counts the payments that follow a fault in a document's structure, so that a check can give the whole file's totals. */
final class Remainder {
    private static final Party UNREAD = new Party("", "", "", "");

    private Remainder() {}

    /** Where the XML cannot be followed any further, the first fault is still the one that is thrown. */
    static void count(XmlCursor xml, PaymentSink sink, Problem fault) throws IOException {
        try {
            for (String before = ""; xml.nextAnywhere(); before = xml.name()) {
                if (xml.name().equals("InstdAmt") || (xml.name().equals("Amt") && before.equals("EqvtAmt"))) {
                    xml.startRecord();
                    int line = xml.line();
                    String currency = xml.attribute("Ccy");
                    BigDecimal amount = requireNonNullElse(PlainDecimal.parse(xml.text()), BigDecimal.ZERO);
                    sink.reject(onlyAmount(line, amount, currency), fault);
                }
            }
        } catch (GatewayException e) {
            throw new GatewayException(fault.code(), fault.detail(), e);
        }
    }

    static Payment onlyAmount(int line, BigDecimal amount, String currency) {
        return new Payment(line, "", "", "", UNREAD, UNREAD, amount, currency, Payment.NO_DATE, "", Map.of());
    }
}
