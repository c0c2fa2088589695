package io.h2h.core.registry;

import io.h2h.api.Extension;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.report.ReportFormat;
import io.h2h.host.channel.ConnectionHandler;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.mapping.TransformEngine;
import java.util.Arrays;
import java.util.Locale;
import org.apache.camel.Processor;

/** What a bundle can offer the host. */
public enum Kind {
    STEP(Processor.class, Extension.STEP_CODE),
    ENDPOINT(Processor.class, Extension.ENDPOINT),
    FORMAT(PaymentFormat.class, Extension.NAME),
    REPORT(ReportFormat.class, Extension.NAME),
    ENGINE(TransformEngine.class, Extension.NAME),
    BANKING(CoreBankingIntegration.class, Extension.NAME),
    CHANNEL(ReportChannel.class, Extension.NAME),
    LISTENER(ConnectionHandler.class, Extension.NAME);

    private final Class<?> type;
    private final String nameProperty;

    Kind(Class<?> type, String nameProperty) {
        this.type = type;
        this.nameProperty = nameProperty;
    }

    public static Kind of(Class<?> type) {
        return Arrays.stream(values())
                .filter(kind -> kind.type == type)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(type.getName() + " is not an extension point"));
    }

    Class<?> type() {
        return type;
    }

    String nameProperty() {
        return nameProperty;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Such as "step PGP_DECRYPT". */
    public String describe(String name) {
        return label() + " " + name;
    }
}
