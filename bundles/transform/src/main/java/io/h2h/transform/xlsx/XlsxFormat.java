package io.h2h.transform.xlsx;

import io.h2h.api.Extension;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.archive.Packaging;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.osgi.service.component.annotations.Component;

/** A workbook with one sheet that is laid out like a CSV file. */
@Component(property = Extension.NAME + "=" + XlsxFormat.NAME)
public final class XlsxFormat implements PaymentFormat {
    public static final String NAME = "xlsx";
    public static final String SHEET = "sheet";
    public static final List<String> KEYS = List.of(SHEET, "numericAccounts");

    static final String MESSAGE_NAME = "XLSX";

    private final Semaphore largeWorkbook = new Semaphore(1, true);

    @Override
    public boolean recognises(String fileName, byte[] head) {
        return fileName.endsWith(".xlsx") || Packaging.of(head) == Packaging.WORKBOOK;
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        sink.identify(MESSAGE_NAME, "");
        try (Room room = new Room(largeWorkbook)) {
            new WorkbookReader(new Parts(content, room), room, sink, context).read();
        }
    }
}
