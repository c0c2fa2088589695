package io.h2h.api.step;

import io.h2h.api.ExchangeProperties;
import io.h2h.api.Extension;
import io.h2h.api.Settings;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import javax.xml.validation.Schema;
import org.apache.camel.Exchange;
import org.osgi.annotation.versioning.ProviderType;

/** The file that a step is working on. It stays valid for streams and sources that the step hands on. */
@ProviderType
public interface StepContext {
    static StepContext of(Exchange exchange) {
        if (exchange.getProperty(ExchangeProperties.CONTEXT) instanceof StepContext context) {
            return context;
        }
        throw new IllegalStateException("This works only inside a step of a profile");
    }

    String partnerId();

    String fileId();

    /** The name that the partner gave the file. */
    String fileName();

    Instant receivedAt();

    /** The day of receipt in the bank's time zone. */
    LocalDate receivedOn();

    /** What the profile says for this step. */
    Settings settings();

    /** True when nothing will be stored, posted or delivered. */
    boolean dryRun();

    /**
     * The extension of that type and {@link Extension#NAME}. It stays usable until the phase ends. When there is none,
     * this throws, and the file waits for it.
     */
    <T> T extension(Class<T> type, String name);

    /** The names of the installed extensions of a type, sorted. */
    List<String> extensionNames(Class<?> type);

    /**
     * The schema that XML in this namespace must fit: the installed one, once a step has asked for validation. A reader
     * validates while it parses, so that the file is read once.
     */
    Optional<Schema> schema(String namespace);

    /** Makes the installed schemas binding for this file; see {@link #schema}. */
    void enforceSchemas();

    /** Adds a line to the file's trace, which operators read. */
    void note(String text);
}
