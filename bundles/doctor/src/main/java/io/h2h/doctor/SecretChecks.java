package io.h2h.doctor;

import com.google.common.base.Splitter;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Secrets;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whether this node, and nobody else on its machine, can read each secret that the settings refer to. */
final class SecretChecks {
    private static final String FILE = "file:";
    private static final Pattern PUBLIC = Pattern.compile("(?i).*(certificates|truststore|knownhosts|cafile|url)");

    /** Each reference, with where it was first met. */
    private final Map<String, String> places = new TreeMap<>();

    private final Set<String> notSecret = new HashSet<>();

    /** Finds the references in a value, however deep. Names with a dot are the container's own. */
    void collect(String place, String name, @Nullable Object value) {
        if (value instanceof Map<?, ?> section) {
            section.forEach((key, inner) -> {
                if (!key.toString().contains(".")) {
                    collect(place, key.toString(), inner);
                }
            });
        } else if (value instanceof List<?> items) {
            items.forEach(item -> collect(place, name, item));
        } else if (value instanceof String text && Secrets.isReference(text)) {
            for (String reference :
                    Splitter.onPattern(",\\s*(?=(file|env|vault):)").split(text)) {
                places.putIfAbsent(reference, place);
                if (PUBLIC.matcher(name).matches()) {
                    notSecret.add(reference);
                }
            }
        }
    }

    void check(Findings out) {
        places.forEach((reference, place) -> {
            try {
                Secrets.bytes(reference);
            } catch (GatewayException e) {
                out.fail(
                        e.problem().detail() + " It is named by " + place + ".",
                        "Provide it on this node, readable by the gateway's user.");
                return;
            }
            if (reference.startsWith(FILE) && !notSecret.contains(reference)) {
                Path file = Path.of(reference.substring(FILE.length()));
                if (MachineChecks.isOpenToAll(file, PosixFilePermission.OTHERS_READ)) {
                    out.fail("Every user of this machine can read " + file + ".", "Run chmod o-rwx " + file);
                }
            }
        });
        out.otherwiseOk("All " + places.size() + " secrets can be read, and none by other users.");
    }
}
