package io.h2h.nacha;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.Extension;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** ACH files in NACHA's layout, of which the credits are paid. */
@Component(property = Extension.NAME + "=nacha")
public final class NachaFormat implements PaymentFormat {
    /** A file header up to its record size and blocking factor. */
    private static final Pattern FILE_HEADER = Pattern.compile("\\uFEFF?\\s*1\\d\\d.{20}\\d{6}.{5}09410");

    @Override
    public boolean recognises(String fileName, byte[] head) {
        return fileName.endsWith(".ach")
                || FILE_HEADER.matcher(new String(head, UTF_8)).lookingAt();
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        sink.identify("NACHA", "");
        Funding funding = new Funding(context.settings());
        Charset encoding = Charset.forName(context.settings().text("encoding", "UTF-8"));
        new AchFile(new Records(content, encoding), funding, sink).read();
        if (funding.offsets() > 0) {
            context.note("NACHA offset entries, which balance the file and are not payments: " + funding.offsets());
        }
    }
}
