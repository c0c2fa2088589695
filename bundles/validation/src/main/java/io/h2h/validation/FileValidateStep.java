package io.h2h.validation;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.StepContext;
import java.io.InputStream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Bounds a file's content while a later step reads it, and makes the installed schemas binding. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=FILE_VALIDATE")
public final class FileValidateStep implements Processor, SettingsCheck {
    private static final long DEFAULT_MAX_BYTES = 2L << 30;
    private static final long HIGHEST_MAX_BYTES = 1L << 40;

    @Override
    public void check(Settings settings) {
        settings.allowOnly("maxBytes", "schema");
        maxBytes(settings);
        enforcesSchemas(settings);
    }

    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof InputStream content)) {
            throw new IllegalStateException("This step works on a file: put it before the step that reads payments");
        }
        StepContext context = StepContext.of(exchange);
        if (enforcesSchemas(context.settings())) {
            context.enforceSchemas();
        }
        exchange.getIn().setBody(new BoundedContent(content, maxBytes(context.settings())));
    }

    private static long maxBytes(Settings settings) {
        return settings.number("maxBytes", DEFAULT_MAX_BYTES, 1, HIGHEST_MAX_BYTES);
    }

    private static boolean enforcesSchemas(Settings settings) {
        return settings.flag("schema", true);
    }
}
