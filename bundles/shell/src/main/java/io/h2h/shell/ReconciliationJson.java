package io.h2h.shell;

import com.fasterxml.jackson.core.JsonGenerator;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Difference;
import io.h2h.host.operator.Reconciliations.Period;
import io.h2h.host.operator.Reconciliations.Total;
import java.io.IOException;
import java.io.PrintStream;
import java.time.ZoneId;

/** One object, written as it comes. Its differences are null if there is no extract to differ from. */
final class ReconciliationJson implements Reconciliations.Output {
    private final PrintStream out;
    private final JsonGenerator json;
    private final Period period;
    private final boolean compared;
    private boolean totalsEnded;

    ReconciliationJson(PrintStream out, Period period, boolean compared) throws IOException {
        this.out = out;
        this.json = Json.stream(out);
        this.period = period;
        this.compared = compared;
    }

    @Override
    public void begin(ZoneId zone) throws IOException {
        json.writeStartObject();
        json.writeStringField("from", period.from().toString());
        json.writeStringField("to", period.to().toString());
        json.writeStringField("timeZone", zone.getId());
        json.writeStringField("basis", period.basis().name());
        json.writeArrayFieldStart("totals");
    }

    @Override
    public void total(Total total) throws IOException {
        json.writeStartObject();
        fields(total);
        json.writeNumberField("count", total.count());
        json.writeEndObject();
    }

    @Override
    public void difference(Difference difference) throws IOException {
        endTotals();
        json.writeStartObject();
        json.writeStringField("kind", difference.kind().name());
        json.writeStringField("paymentId", difference.paymentId());
        fields(difference.payment());
        json.writeStringField("detail", difference.detail());
        json.writeEndObject();
    }

    /** Only after success, so that an export that was cut short is no valid JSON. */
    void end() throws IOException {
        endTotals();
        // Closing ends the open array and the object.
        json.close();
        out.println();
    }

    private void endTotals() throws IOException {
        if (!totalsEnded) {
            totalsEnded = true;
            json.writeEndArray();
            json.writeFieldName("differences");
            if (compared) {
                json.writeStartArray();
            } else {
                json.writeNull();
            }
        }
    }

    private void fields(Total total) throws IOException {
        json.writeStringField("partner", total.partner());
        json.writeStringField("account", total.account());
        json.writeStringField("currency", total.currency());
        json.writeStringField("status", total.status());
        json.writeStringField("state", total.state());
        json.writeStringField("amount", total.amount().toPlainString());
    }
}
