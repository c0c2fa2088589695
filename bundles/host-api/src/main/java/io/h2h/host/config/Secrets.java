package io.h2h.host.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a secret from its reference, {@code file:PATH} or {@code env:NAME}. Only references are ever stored. */
public final class Secrets {
    private static final String FILE = "file:";
    private static final String ENV = "env:";

    private Secrets() {}

    public static boolean isReference(String text) {
        return text.startsWith(FILE) || text.startsWith(ENV);
    }

    /** The setting's value, refused if it is the secret itself. */
    public static String reference(Settings settings, String key) {
        String text = settings.text(key);
        if (!isReference(text)) {
            throw new InvalidSetting(key, "is a secret, so it must be a reference: file:PATH or env:NAME");
        }
        return text;
    }

    /** Read anew on each call, so a rotated secret is picked up. Throws {@code SEC_009} when it cannot be read. */
    public static byte[] bytes(String reference) {
        if (reference.startsWith(FILE)) {
            try {
                return Files.readAllBytes(Path.of(reference.substring(FILE.length())));
            } catch (IOException e) {
                throw new GatewayException(ErrorCode.SEC_009, "The secret " + reference + " cannot be read.", e);
            }
        }
        if (!reference.startsWith(ENV)) {
            throw new GatewayException(ErrorCode.SEC_009, "A secret must be a reference: file:PATH or env:NAME.");
        }
        String value = System.getenv(reference.substring(ENV.length()));
        if (value == null) {
            throw new GatewayException(ErrorCode.SEC_009, "The secret " + reference + " is not set.");
        }
        return value.getBytes(UTF_8);
    }

    /** As text, without the line end that an editor leaves. */
    public static String text(String reference) {
        return new String(bytes(reference), UTF_8).replaceFirst("\\R\\z", "");
    }
}
