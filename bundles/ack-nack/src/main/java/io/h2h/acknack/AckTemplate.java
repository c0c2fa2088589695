package io.h2h.acknack;

import com.google.common.collect.Iterables;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A report in a partner's own layout. The template's programs give values, and a {@link Layout} writes them safely. */
final class AckTemplate {
    private static final String HEADER = "header";
    private static final String PAYMENT = "payment";
    private static final String FOOTER = "footer";
    private static final int GROUP_PAYMENTS = 200;

    private final Settings settings;
    private final TransformSpec payment;
    private final Layout layout;
    private final String extension;

    /** Throws {@link InvalidSetting}. */
    AckTemplate(Settings settings) {
        settings.allowOnly("engine", "output", HEADER, PAYMENT, FOOTER, "extension", "separator", "timeLimit");
        this.settings = settings;
        payment = TransformSpec.of(settings, PAYMENT);
        String output = settings.choice("output", "", "csv", "text", "json", "ndjson", "xml");
        layout = switch (output) {
            case "csv" ->
                new CsvLayout(
                        settings.choice("separator", ",", ",", ";", "|", "\t").charAt(0));
            case "text" -> new TextLayout();
            case "xml" -> new XmlLayout();
            default -> new JsonLayout(output.equals("ndjson"));
        };
        extension = settings.text("extension", output.equals("text") ? "txt" : output);
        if (!extension.matches("[a-z0-9]{1,8}")) {
            throw new InvalidSetting("extension", "must be 1 to 8 small letters or digits");
        }
        if (!output.equals("csv") && (extension.matches("[ct]sv|xls.?") || settings.has("separator"))) {
            throw new InvalidSetting("output", "must be csv for a spreadsheet, since only that keeps formulas out");
        }
    }

    String engine() {
        return payment.engine();
    }

    String extension() {
        return extension;
    }

    /** Throws an {@link InvalidSetting} that names the program which fails. */
    void write(Report report, TransformEngine engine, OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        ReportValues values = new ReportValues(report);
        Map<String, Object> variables = Map.of("report", values.ofReport());
        Layout.Body body = writing(HEADER, () -> layout.start(apply(engine, HEADER, values.ofReport()), text));
        for (List<PaymentResult> group : Iterables.partition(report.payments(), GROUP_PAYMENTS)) {
            List<Map<String, Object>> inputs =
                    group.stream().map(values::ofListed).toList();
            writing(PAYMENT, () -> {
                for (Object result : engine.applyToEach(payment, inputs, variables)) {
                    if (result == null || result.equals("") || result.equals(List.of())) {
                        throw new Layout.Misfit("nothing for a payment; 'list: exceptions' leaves out accepted ones");
                    }
                    body.add(result);
                }
                return body;
            });
        }
        writing(FOOTER, () -> {
            body.end(apply(engine, FOOTER, values.ofEnd()));
            return body;
        });
        text.flush();
    }

    private @Nullable Object apply(TransformEngine engine, String key, Map<String, Object> input) {
        return settings.has(key) ? engine.apply(TransformSpec.of(settings, key), input, Map.of("report", input)) : null;
    }

    private interface Writing {
        Layout.Body run() throws IOException;
    }

    private static Layout.Body writing(String key, Writing writing) throws IOException {
        try {
            return writing.run();
        } catch (TransformFailure e) {
            throw new InvalidSetting(key, "fails: " + e.getMessage());
        } catch (Layout.Misfit e) {
            throw new InvalidSetting(key, "gives " + e.getMessage());
        }
    }
}
