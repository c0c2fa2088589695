package io.h2h.config;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Transaction;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Installs an XSD that is known to compile, given in Base64, or with null removes one. */
record SchemaEdit(
        Transaction tx, String namespace, @Nullable String encoded) implements Edit {
    @Override
    public List<String> sentences() {
        return List.of(
                encoded == null
                        ? "Remove the schema of " + namespace + "."
                        : "Install the schema of " + namespace + ", SHA-256 " + sha256() + ".");
    }

    @Override
    public List<Part> parts() {
        String stored = Parts.schema(tx, namespace);
        return Objects.equals(stored, encoded)
                ? List.of()
                : List.of(new Part(Parts.SCHEMA + namespace, stored, encoded));
    }

    @Override
    public long write(ThisNode node, String actor) {
        if (encoded == null) {
            SchemaRows.remove(tx, namespace);
        } else {
            SchemaRows.write(tx, namespace, sha256(), xsd());
        }
        return ChangeLog.add(tx, node, UUID.randomUUID(), actor, sentences(), "");
    }

    private byte[] xsd() {
        return Base64.getDecoder().decode(requireNonNull(encoded));
    }

    private String sha256() {
        return Hashing.sha256().hashBytes(xsd()).toString();
    }
}
