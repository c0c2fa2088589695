package io.h2h.host.config;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One field of a secret in Vault.
 *
 * @param path as {@code vault kv get} takes it, beginning with the mount; safe to put in a URL
 */
public record VaultReference(String path, String field) {
    public static final String PREFIX = "vault:";

    private static final Pattern FORM = Pattern.compile(PREFIX + "([\\w.@=+/-]{3,512})#([\\w.@=+-]{1,128})");

    public static Optional<VaultReference> parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String[] names = parts.group(1).split("/", -1);
        return names.length < 2 || Arrays.stream(names).anyMatch(name -> name.matches("\\.*"))
                ? Optional.empty()
                : Optional.of(new VaultReference(parts.group(1), parts.group(2)));
    }

    @Override
    public String toString() {
        return PREFIX + path + "#" + field;
    }
}
