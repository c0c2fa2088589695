package io.h2h.config;

import io.h2h.host.config.Partner;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.Database;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Documents for tests. */
final class Samples {
    static final String BANK = """
            bank:
              name: Sandbox Bank
              timeZone: Europe/Berlin
              ibanRanges: [{country: DE, bankCode: 10010010}]
              pgpKeys: [{key: "file:/keys/bank.asc"}]
            """;

    static final Plugins NO_PLUGINS = new Plugins(List.of());
    static final Function<String, Optional<Set<String>>> NO_FINGERPRINTS = armored -> Optional.empty();

    private Samples() {}

    /** The configuration judges only the armor itself; what is inside is for the service that reads OpenPGP. */
    static String armored(String body) {
        return "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n" + body + "\n-----END PGP PUBLIC KEY BLOCK-----\n";
    }

    static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    /** Two lines, and then {@code more}, indented as the partner's keys. */
    static String partner(String id, String more) {
        return partner(id, armored("key" + id), more);
    }

    static String partner(String id, String key, String more) {
        return "  - id: " + id + "\n    pgpKeys: [" + quoted(key) + "]\n" + more.indent(4);
    }

    /** A document whose line 4 is the first of {@code more}. */
    static String acme(String more) {
        return "partners:\n" + partner("ACME", more);
    }

    static Document read(String yaml) {
        return read(yaml, NO_PLUGINS);
    }

    static Document read(String yaml, Plugins plugins) {
        return Document.read(yaml, plugins, new PublicKeys(NO_FINGERPRINTS));
    }

    static YamlEditor editor(Database database, LiveConfiguration live, Plugins plugins, boolean fourEyes) {
        return new YamlEditor(
                database, live, choices -> plugins, new PublicKeys(NO_FINGERPRINTS), new NamedNode("node"), fourEyes);
    }

    static Partner firstPartner(String yaml) {
        return read(yaml).partners().get(0).value().partner();
    }
}
