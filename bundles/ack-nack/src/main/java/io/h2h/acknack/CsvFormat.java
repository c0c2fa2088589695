package io.h2h.acknack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.Cells;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.report.Status;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** A row for the file, then one for each payment. It is safe to open in a spreadsheet. */
@Component(property = Extension.NAME + "=csv")
public final class CsvFormat implements ReportFormat {
    private static final List<String> COLUMNS = List.of(
            "level",
            "id",
            "status",
            "reason_code",
            "error_code",
            "reason",
            "reference",
            "file_name",
            "payments",
            "line",
            "batch_id",
            "instruction_id",
            "debit_account",
            "credit_account",
            "beneficiary_name",
            "amount",
            "currency",
            "value_date",
            "core_reference");
    private static final int FILE_COLUMNS = COLUMNS.indexOf("line");
    /** Beyond this, an amount written out in full could fill the memory. */
    private static final int MAX_PLAIN_SCALE = 100;

    @Override
    public String fileExtension() {
        return "csv";
    }

    @Override
    public void write(Report report, OutputStream out, StepContext context) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out, UTF_8);
        try {
            csv.writeRecord(COLUMNS);
            csv.writeRecord(fileRow(report));
            for (PaymentResult result : report.payments()) {
                csv.writeRecord(paymentRow(result));
            }
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
        csv.flush();
    }

    private static List<String> fileRow(Report report) {
        List<String> row = rowOf("file", report.id(), report.status(), report.reason());
        Collections.addAll(
                row,
                cell(report.messageId()),
                cell(report.fileName()),
                report.counts().isEmpty() ? "" : Long.toString(report.paymentCount()));
        row.addAll(Collections.nCopies(COLUMNS.size() - FILE_COLUMNS, ""));
        return row;
    }

    private static List<String> paymentRow(PaymentResult result) {
        Payment payment = result.payment();
        BigDecimal amount = payment.amount();
        List<String> row = rowOf("payment", result.id(), result.status(), result.reason());
        Collections.addAll(
                row,
                cell(payment.reference()),
                "",
                "",
                payment.line() > 0 ? Integer.toString(payment.line()) : "",
                cell(payment.batchId()),
                cell(payment.instructionId()),
                cell(payment.debtor().account()),
                cell(payment.creditor().account()),
                cell(payment.creditor().name()),
                Math.abs((long) amount.scale()) > MAX_PLAIN_SCALE ? amount.toString() : amount.toPlainString(),
                cell(payment.currency()),
                payment.valueDate().equals(Payment.NO_DATE)
                        ? ""
                        : payment.valueDate().toString(),
                cell(result.coreReference()));
        return row;
    }

    private static List<String> rowOf(String level, String id, Status status, @Nullable Problem reason) {
        List<String> row = new ArrayList<>(COLUMNS.size());
        Collections.addAll(row, level, id, status.name());
        if (reason == null) {
            Collections.addAll(row, "", "", "");
        } else {
            Collections.addAll(row, reason.isoReason(), reason.code().name(), cell(reason.sentence()));
        }
        return row;
    }

    /** On one line, and never a formula. */
    static String cell(String text) {
        return Cells.inert(CharMatcher.javaIsoControl().replaceFrom(text, ' '));
    }
}
