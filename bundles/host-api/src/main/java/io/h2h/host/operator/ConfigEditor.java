package io.h2h.host.operator;

import io.h2h.host.config.Partner;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Changes the configuration. Each change is all or nothing, and is recorded with who made it. */
@ProviderType
public interface ConfigEditor {
    /** Whether each change only becomes one of the {@link ConfigDrafts}, for a second person to publish. */
    boolean onlyDrafts();

    /**
     * Applies a YAML document. The bank and the partners in it replace what is stored; other partners stay.
     *
     * @param dryRun check and describe, but change nothing
     * @return a sentence for each change; none if all was as stored
     * @throws IllegalArgumentException with the line and the cause; nothing has changed
     */
    List<String> apply(String yaml, String actor, boolean dryRun);

    /**
     * Checks a YAML document as {@link #apply} does, and gives one partner as it would be. Nothing is stored.
     *
     * @throws IllegalArgumentException with the line and the cause, or if the document lacks the partner
     */
    Partner draft(String yaml, String partnerId);

    /** YAML that {@link #apply} takes back unchanged: one partner, or with null the bank and all partners. */
    String export(@Nullable String partnerId);

    /**
     * Installs an XSD, replacing any other for its namespace.
     *
     * @return the namespace
     * @throws IllegalArgumentException if it does not compile on its own
     */
    String installSchema(byte[] xsd, String actor);

    List<String> schemaNamespaces();
}
