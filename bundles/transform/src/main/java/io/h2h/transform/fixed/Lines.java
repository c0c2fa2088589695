package io.h2h.transform.fixed;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.Limits;
import io.h2h.transform.Verdict;
import io.h2h.transform.records.EmptyRows;
import io.h2h.transform.records.RecordReader;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.StatedTotals;
import io.h2h.transform.records.TotalsRow;
import org.jspecify.annotations.Nullable;

/** Takes one file's lines in order: a header, payments, a trailer. */
final class Lines {
    private static final String DOS_END_OF_FILE = "\032";

    private final Layout layout;
    private final RecordReader reader;
    private final StatedTotals totals;
    private final PaymentSink sink;
    private final EmptyRows emptyRows = new EmptyRows();
    private @Nullable TotalsRow<Span> awaitedHeader;
    private boolean trailerSeen;

    Lines(Layout layout, RecordSettings settings, PaymentSink sink) {
        this.layout = layout;
        this.sink = sink;
        reader = new RecordReader(settings);
        totals = new StatedTotals(FixedWidthFormat.MESSAGE_NAME, settings, sink);
        awaitedHeader = layout.header;
    }

    void read(String text, int line) {
        if (text.length() > Limits.MAX_ROW_CHARS) {
            throw new GatewayException(Problem.atLine(
                    line, ErrorCode.FILE_005, "the line is longer than " + Limits.MAX_ROW_CHARS + " characters."));
        }
        if (text.isBlank() || text.equals(DOS_END_OF_FILE)) {
            emptyRows.empty();
            return;
        }
        emptyRows.filled();
        int length = text.codePointCount(0, text.length());
        if (trailerSeen) {
            throw StatedTotals.afterTrailer(line);
        } else if (awaitedHeader != null) {
            if (!text.startsWith(awaitedHeader.marker())) {
                throw StatedTotals.missing(awaitedHeader);
            }
            totals.read(awaitedHeader, span -> span.of(text, length), line);
            awaitedHeader = null;
        } else if (layout.trailer != null && text.startsWith(layout.trailer.marker())) {
            totals.read(layout.trailer, span -> span.of(text, length), line);
            trailerSeen = true;
        } else {
            readPayment(text, length, line);
        }
    }

    void end() {
        if (layout.trailer != null && !trailerSeen) {
            throw StatedTotals.missing(layout.trailer);
        }
    }

    private void readPayment(String text, int length, int line) {
        if (!text.startsWith(layout.recordType)) {
            throw new GatewayException(Problem.atLine(
                    line,
                    ErrorCode.FILE_001,
                    "the record type is "
                            + Problem.quote(new Span(1, layout.recordType.length())
                                    .of(text, length)
                                    .text()) + ", where a payment has " + Problem.quote(layout.recordType) + "."));
        }
        String misfit = layout.misfit(text, length);
        if (misfit.isEmpty()) {
            Verdict verdict = new Verdict();
            verdict.handOver(reader.read(field -> layout.cell(field, text, length), line, verdict), sink);
        } else {
            sink.reject(RecordReader.unread(line, ""), Problem.atLine(line, ErrorCode.VAL_013, misfit));
        }
    }
}
