package io.h2h.config;

import io.h2h.host.config.Secrets;
import io.h2h.host.config.VaultReference;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps secrets out of the database. No fault repeats the value. */
final class SecretReferences {
    private static final String FILE = "file:";
    private static final Pattern ENV = Pattern.compile("env:[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)passw(or)?d|pass[_-]?phrase|(private|api)[_-]?key|secret|token");
    private static final Pattern NAME_ABOUT_A_SECRET = Pattern.compile("(?i)(url|uri|endpoint|timeout|ttl|type)$");
    private static final Pattern KEY_BLOCK = Pattern.compile("-----BEGIN [A-Z0-9 ]{0,20}(PRIVATE|SECRET) KEY");
    private static final Pattern URL_WITH_PASSWORD = Pattern.compile("://[^/:@\\s]*+:[^/@\\s]++@");

    private SecretReferences() {}

    /** True for {@code apiToken}, false for {@code tokenUrl}. */
    static boolean namesASecret(String key) {
        return SECRET_NAME.matcher(key).find()
                && !NAME_ABOUT_A_SECRET.matcher(key).find();
    }

    static boolean holdsSecretKey(String text) {
        return KEY_BLOCK.matcher(text).find();
    }

    /** A value that has to be a reference. */
    static String reference(Yaml value) {
        String text = value.text();
        if (file(value).isEmpty()
                && !ENV.matcher(text).matches()
                && VaultReference.parse(text).isEmpty()) {
            throw value.fault("is a secret, so it must be a reference: " + Secrets.FORMS);
        }
        return text;
    }

    /** A value under a harmless name, which may still be a secret by its look, or a reference. */
    static String ordinary(Yaml value) {
        return Secrets.isReference(harmless(value)) ? reference(value) : value.text();
    }

    /** A value that does not look like a secret. */
    static String harmless(Yaml value) {
        String text = value.text();
        if (holdsSecretKey(text) || URL_WITH_PASSWORD.matcher(text).find()) {
            throw value.fault("holds a private key or a password; give that as a reference: " + Secrets.FORMS);
        }
        return text;
    }

    /** The path, if the value is a {@code file:} reference. */
    static Optional<Path> file(Yaml value) {
        if (!value.text().startsWith(FILE)) {
            return Optional.empty();
        }
        File file = new File(value.text().substring(FILE.length()));
        // A relative path would depend on where each node was started.
        if (!file.isAbsolute() || value.text().contains("\n")) {
            throw value.fault("must name its file by an absolute path, such as file:/keys/name");
        }
        try {
            return Optional.of(file.toPath());
        } catch (InvalidPathException e) {
            throw value.fault("is not a path that this system can use");
        }
    }
}
