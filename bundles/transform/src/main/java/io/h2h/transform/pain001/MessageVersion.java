package io.h2h.transform.pain001;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The version of pain.001 that a namespace stands for.
 *
 * @param name ISO's name, also for a national variant
 */
record MessageVersion(String namespace, String name) {
    private static final String ISO = "urn:iso:std:iso:20022:tech:xsd:";
    private static final Pattern ISO_VERSIONS =
            Pattern.compile(Pattern.quote(ISO) + "(pain\\.001\\.001\\.(?:0[3-9]|1[0-2]))");
    private static final Set<String> NATIONAL_VARIANTS_OF_03 = Set.of(
            "http://www.six-interbank-clearing.com/de/pain.001.001.03.ch.02.xsd",
            ISO + "pain.001.002.03",
            ISO + "pain.001.003.03");

    static Optional<MessageVersion> of(String namespace) {
        if (NATIONAL_VARIANTS_OF_03.contains(namespace)) {
            return Optional.of(new MessageVersion(namespace, "pain.001.001.03"));
        }
        Matcher iso = ISO_VERSIONS.matcher(namespace);
        return iso.matches() ? Optional.of(new MessageVersion(namespace, iso.group(1))) : Optional.empty();
    }

    /** A national variant's own schema comes before ISO's. */
    List<String> schemaNamespaces() {
        return namespace.equals(ISO + name) ? List.of(namespace) : List.of(namespace, ISO + name);
    }

    boolean isCalled(String messageName) {
        return messageName.startsWith(name) || namespace.equals(ISO + messageName);
    }

    /** From .08 on, ReqdExctnDt holds Dt or DtTm rather than a date. */
    boolean wrapsExecutionDate() {
        return name.compareTo("pain.001.001.08") >= 0;
    }
}
