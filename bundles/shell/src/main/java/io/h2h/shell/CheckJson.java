package io.h2h.shell;

import com.fasterxml.jackson.core.JsonGenerator;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.CheckResult;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The payments come first, as they are read; the verdict is known only after the last. */
final class CheckJson implements CheckOutput {
    private final PrintStream out;
    private final JsonGenerator json;

    CheckJson(PrintStream out) throws IOException {
        this.out = out;
        json = Json.stream(out);
        json.writeStartObject();
        json.writeArrayFieldStart("payments");
    }

    @Override
    public void add(PaymentResult result) {
        Payment payment = result.payment();
        try {
            json.writeStartObject();
            json.writeStringField("reference", payment.reference());
            json.writeStringField("debitAccount", payment.debtor().account());
            json.writeStringField("creditAccount", payment.creditor().account());
            json.writeStringField("beneficiaryName", payment.creditor().name());
            json.writeStringField("amount", Wording.amount(payment.amount(), payment.currency()));
            json.writeStringField("currency", payment.currency());
            json.writeStringField("valueDate", Wording.date(payment.valueDate()));
            json.writeStringField("narrative", payment.narrative());
            writeReason(result.reason());
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void finish(CheckResult result) throws IOException {
        json.writeEndArray();
        json.writeStringField("verdict", CheckOutput.verdict(result));
        writeReason(result.rejection());
        json.writeNumberField("count", result.count());
        json.writeObjectFieldStart("totals");
        for (Map.Entry<String, BigDecimal> total : new TreeMap<>(result.totals()).entrySet()) {
            json.writeStringField(total.getKey(), Wording.amount(total.getValue(), total.getKey()));
        }
        json.writeEndObject();
        json.writeEndObject();
        json.close();
        out.println();
    }

    private void writeReason(@Nullable Problem reason) throws IOException {
        json.writeStringField("reason", reason == null ? null : Wording.reason(reason));
    }
}
