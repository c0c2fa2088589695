package io.h2h.nacha;

import static io.h2h.api.Problem.quote;

import com.google.common.base.CharMatcher;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Follows the order of a file's records, and holds the control records against them. */
final class AchFile {
    private static final int BLOCK_RECORDS = 10;
    private static final int MAX_FILLER_RECORDS = 100;
    private static final String FILLER = "9".repeat(AchRecord.LENGTH);
    private static final CharMatcher CONTROL_CHARACTER = CharMatcher.javaIsoControl();

    private final Records records;
    private final Funding funding;
    private final PaymentSink sink;
    private final Faults faults = new Faults();
    private final Tally fileTally = new Tally();
    private @Nullable AchRecord next;
    private int lastLine = 1;

    AchFile(Records records, Funding funding, PaymentSink sink) {
        this.records = records;
        this.funding = funding;
        this.sink = sink;
    }

    void read() throws IOException {
        next = records.next();
        AchRecord header = take('1', "the file header");
        if (header.number(Field.RECORD_SIZE) != AchRecord.LENGTH) {
            throw faults.fatal(header.problem(ErrorCode.FILE_001, Field.RECORD_SIZE, "is not 094"));
        }
        sink.identify("NACHA", header.get(Field.FILE_IDENTITY));
        long batches = 0;
        while (nextIs('5')) {
            readBatch(header);
            batches++;
        }
        readFileControl(batches);
        funding.verify(faults);
        faults.throwIfAny();
    }

    private void readBatch(AchRecord fileHeader) throws IOException {
        AchRecord header = take('5', "a batch header");
        String debitAccount = funding.accountOf(header.get(Field.COMPANY_ID));
        Batch batch = new Batch(fileHeader, header, debitAccount, faults);
        sink.startBatch(batch.id(), DeclaredTotals.NONE);
        Tally tally = new Tally();
        while (nextIs('6')) {
            Entry entry = new Entry(take('6', "an entry"), faults);
            while (nextIs('7')) {
                entry.add(take('7', "an addenda record"));
            }
            tally.add(entry);
            fileTally.add(entry);
            batch.check(entry);
            if (!funding.absorbs(entry, debitAccount, entry.isDebit() && batch.isOnDebitAccount(entry))) {
                batch.hand(entry, sink);
            }
        }
        AchRecord control = take('8', "the batch control");
        tally.verify(control, Tally.Control.BATCH, faults);
        batch.checkControl(control);
        funding.endBatch();
    }

    private void readFileControl(long batches) throws IOException {
        long blocks = blocksRead();
        if (next != null && next.text().equals(FILLER)) {
            throw faults.fatal(Problem.atLine(next.line(), ErrorCode.FILE_001, "the file control is missing."));
        }
        AchRecord control = take('9', "a batch header (type 5) or the file control");
        faults.expect(control, Field.BATCH_COUNT, batches, ErrorCode.FILE_006);
        fileTally.verify(control, Tally.Control.FILE, faults);
        for (int filler = 0; next != null; filler++) {
            if (!next.text().equals(FILLER) || filler == MAX_FILLER_RECORDS) {
                throw faults.fatal(Problem.atLine(
                        next.line(),
                        ErrorCode.FILE_001,
                        "only lines of 94 nines, " + MAX_FILLER_RECORDS + " at most, may follow the file control."));
            }
            next = records.next();
        }
        // Some programs add a whole block of filler, and not all of them count it.
        if (control.number(Field.BLOCK_COUNT) != blocksRead()) {
            faults.expect(control, Field.BLOCK_COUNT, blocks, ErrorCode.FILE_006);
        }
    }

    private long blocksRead() {
        return (records.count() + BLOCK_RECORDS - 1) / BLOCK_RECORDS;
    }

    private boolean nextIs(char type) {
        return next != null && next.type() == type;
    }

    private AchRecord take(char type, String name) throws IOException {
        AchRecord record = next;
        if (record == null || record.type() != type) {
            String wanted = name + " (type " + type + ")";
            throw faults.fatal(
                    record == null
                            ? Problem.atLine(lastLine, ErrorCode.FILE_001, "the file ends without " + wanted + ".")
                            : Problem.atLine(
                                    record.line(),
                                    ErrorCode.FILE_001,
                                    quote(record.text().strip()) + " stands where " + wanted + " belongs."));
        }
        int control = CONTROL_CHARACTER.indexIn(record.text());
        if (control >= 0) {
            faults.add(Problem.atLine(
                    record.line(),
                    ErrorCode.FILE_001,
                    "position " + (control + 1) + " holds the control character 0x"
                            + Integer.toHexString(record.text().charAt(control)) + "."));
        }
        lastLine = record.line();
        next = records.next();
        return record;
    }
}
