package io.h2h.host.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Reads a secret from its reference, in one of the {@link #FORMS}. Only references are ever stored. */
public final class Secrets {
    /** For messages. */
    public static final String FORMS = "file:PATH, env:NAME or vault:MOUNT/PATH#FIELD";

    private static final String FILE = "file:";
    private static final String ENV = "env:";
    /** Newest first; there are two while one version replaces another. */
    private static final Deque<SecretStore> STORES = new ConcurrentLinkedDeque<>();

    private static final Set<VaultReference> MISSED = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    public static boolean isReference(String text) {
        return text.startsWith(FILE) || text.startsWith(ENV) || text.startsWith(VaultReference.PREFIX);
    }

    /** The setting's value, refused if it is the secret itself. */
    public static String reference(Settings settings, String key) {
        String text = settings.text(key);
        if (!isReference(text)) {
            throw new InvalidSetting(key, "is a secret, so it must be a reference: " + FORMS);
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
            VaultReference inVault = VaultReference.parse(reference)
                    .orElseThrow(() ->
                            new GatewayException(ErrorCode.SEC_009, "A secret must be a reference: " + FORMS + "."));
            return fromVault(inVault).getBytes(UTF_8);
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

    public static void attach(SecretStore store) {
        STORES.addFirst(store);
    }

    public static void detach(SecretStore store) {
        STORES.remove(store);
    }

    /** Whether anyone has asked for it in vain since the last call, even before there was a store. */
    public static boolean takeMiss(VaultReference reference) {
        return MISSED.remove(reference);
    }

    private static String fromVault(VaultReference reference) {
        try {
            SecretStore store = STORES.peekFirst();
            if (store == null) {
                throw new GatewayException(
                        ErrorCode.SEC_009,
                        "The secret " + reference + " waits for the feature h2h-vault and its etc/io.h2h.vault.cfg.",
                        new SecretStore.Outage());
            }
            return store.read(reference);
        } catch (GatewayException e) {
            MISSED.add(reference);
            throw e;
        }
    }
}
