package io.h2h.transform.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.Limits;
import io.h2h.transform.PieceLimit;
import io.h2h.transform.records.Headings;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Delimited text with a header row and one payment in each row below it. */
@Component(property = Extension.NAME + "=" + CsvFormat.NAME)
public final class CsvFormat implements PaymentFormat {
    public static final String NAME = "csv";

    static final int HEAD_CHARS = 32 * 1024;
    private static final Headings DEFAULT_HEADINGS =
            RecordSettings.of(Settings.NONE).headings();

    @Override
    public boolean recognises(String fileName, byte[] head) {
        if (fileName.endsWith(".csv") || fileName.endsWith(".tsv")) {
            return true;
        }
        String text = new String(head, UTF_8);
        return !text.startsWith("<")
                && HeaderSearch.find(text, DEFAULT_HEADINGS).isPresent();
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        sink.identify("CSV", "");
        RecordSettings settings = RecordSettings.of(context.settings());
        PieceLimit input = new PieceLimit(content, "A row");
        PushbackReader text = new PushbackReader(
                new InputStreamReader(input, settings.encoding().newDecoder()), HEAD_CHARS);
        int line = 1;
        try {
            HeaderSearch.Header header = seekHeader(text, settings);
            Table table = new Table("CSV", header.rowsAbove(), header.row(), sink, context);
            Iterator<CsvRecord> rows = Rows.of(text, header.separator()).iterator();
            line = header.line();
            next(rows, line);
            for (CsvRecord row = next(rows, line); row != null; row = next(rows, line)) {
                line = (int) Math.min(Integer.MAX_VALUE, header.line() - 1 + row.getStartingLineNumber());
                input.pieceEnded();
                table.read(Rows.cells(row), line);
            }
            table.end();
        } catch (CharacterCodingException e) {
            input.rethrowSourceFailure();
            throw settings.wrongEncoding(line);
        }
    }

    /** Leaves the text at the start of the header row. */
    private static HeaderSearch.Header seekHeader(PushbackReader text, RecordSettings settings) throws IOException {
        String head = readHead(text);
        if (head.isBlank() && head.length() < HEAD_CHARS) {
            throw new GatewayException(ErrorCode.FILE_004, "The file holds no rows.");
        }
        HeaderSearch.Header header =
                HeaderSearch.find(head, settings.headings()).orElseThrow(() -> noHeader(head, settings));
        text.unread(head.substring(header.offset()).toCharArray());
        return header;
    }

    static String readHead(Reader text) throws IOException {
        CharBuffer head = CharBuffer.allocate(HEAD_CHARS);
        int count = 0;
        while (count >= 0 && head.hasRemaining()) {
            count = text.read(head);
        }
        return head.flip().toString();
    }

    private static GatewayException noHeader(String head, RecordSettings settings) {
        if (head.lines().anyMatch(line -> line.length() > Limits.MAX_ROW_CHARS)) {
            return new GatewayException(
                    ErrorCode.FILE_005, "A line is longer than " + Limits.MAX_ROW_CHARS + " characters.");
        }
        return new GatewayException(
                ErrorCode.FILE_001,
                "The first " + Limits.MAX_TITLE_ROWS + " lines hold no header row with columns such as "
                        + settings.headings().examples()
                        + ". Other headings need the profile's 'columns', and text that is not " + settings.encoding()
                        + " its 'encoding'.");
    }

    /** FastCSV wraps whatever the stream throws, which must reach the host as it was. */
    static @Nullable CsvRecord next(Iterator<CsvRecord> rows, int lastLine) throws IOException {
        try {
            return rows.hasNext() ? rows.next() : null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (CsvParseException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            if (!(cause instanceof CsvParseException)) {
                Throwables.throwIfUnchecked(cause);
            }
            String place = "The row after the one in line " + lastLine;
            if (String.valueOf(cause.getMessage()).contains("maximum")) {
                throw new GatewayException(
                        ErrorCode.FILE_005, place + " has " + Limits.TOO_MUCH_FOR_A_ROW + ". Is a quote left open?");
            }
            throw new GatewayException(
                    ErrorCode.FILE_001, place + " has a quote that is left open, or text after a closing quote.");
        }
    }
}
