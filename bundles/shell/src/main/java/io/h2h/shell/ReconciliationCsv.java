package io.h2h.shell;

import io.h2h.api.report.Cells;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Difference;
import io.h2h.host.operator.Reconciliations.Period;
import io.h2h.host.operator.Reconciliations.Total;
import java.io.PrintStream;
import java.time.ZoneId;

/** One table for totals and differences. Each row states its period, so that it keeps its meaning when it is filtered. */
final class ReconciliationCsv implements Reconciliations.Output {
    private final PrintStream out;
    private final Period period;
    private String basis = "";

    ReconciliationCsv(PrintStream out, Period period) {
        this.out = out;
        this.period = period;
    }

    @Override
    public void begin(ZoneId zone) {
        basis = period.from() + "," + period.to() + "," + cell(zone.getId()) + "," + period.basis();
        out.println(
                "kind,from,to,time_zone,basis,partner,account,currency,status,state,count,amount,payment_id,detail");
    }

    @Override
    public void total(Total total) {
        row("TOTAL", total, "", "");
    }

    @Override
    public void difference(Difference difference) {
        row(difference.kind().name(), difference.payment(), difference.paymentId(), difference.detail());
    }

    private void row(String kind, Total total, String paymentId, String detail) {
        out.println(String.join(
                ",",
                kind,
                basis,
                cell(total.partner()),
                cell(total.account()),
                cell(total.currency()),
                total.status(),
                total.state(),
                Long.toString(total.count()),
                total.amount().toPlainString(),
                paymentId,
                cell(detail)));
    }

    private static String cell(String text) {
        String safe = Cells.inert(Terminals.safe(text));
        return safe.contains(",") || safe.contains("\"") ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
