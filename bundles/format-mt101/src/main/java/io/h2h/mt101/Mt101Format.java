package io.h2h.mt101;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.h2h.api.Extension;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** SWIFT's Request for Transfer: any number of messages in a file, with or without their header blocks. */
@Component(property = Extension.NAME + "=mt101")
public final class Mt101Format implements PaymentFormat {
    private static final Pattern START =
            Pattern.compile("[\\uFEFF\\x01\\s]*(?:\\{1:F|\\{2:[IO]\\d|(?:\\{4:\\s*)?:20:)");

    @Override
    public boolean recognises(String fileName, byte[] head) {
        return fileName.endsWith(".fin")
                || fileName.endsWith(".mt101")
                || START.matcher(new String(head, UTF_8)).lookingAt();
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        sink.identify("MT101", "");
        Charset encoding = Charset.forName(context.settings().text("encoding", "UTF-8"));
        Messages messages = new Messages(new Lines(content, encoding));
        Chain chain = new Chain();
        for (boolean first = true; messages.nextMessage(); first = false) {
            if (first && messages.peek() != null) {
                sink.identify("MT101", requireNonNull(messages.peek()).value());
            }
            Sequence general = Sequence.general(messages);
            chain.add(general.required(Slot.INDEX));
            Request request = new Request(general, messages.header());
            sink.startBatch(request.batchId(), DeclaredTotals.NONE);
            do {
                new Transaction(request, Sequence.transaction(messages)).handTo(sink);
            } while (messages.peek() != null);
        }
        chain.requireComplete();
    }
}
