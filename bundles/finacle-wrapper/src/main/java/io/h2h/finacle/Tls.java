package io.h2h.finacle;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Whom we trust to be the core, and the certificate that we show it. */
final class Tls {
    private static final String CA_FILE = "caFile";
    private static final String TRUST_STORE = "trustStore";
    private static final String KEY_STORE = "keyStore";
    private static final String PASSWORD = "Password";
    static final List<String> KEYS =
            List.of(CA_FILE, TRUST_STORE, TRUST_STORE + PASSWORD, KEY_STORE, KEY_STORE + PASSWORD);

    private Tls() {}

    static SSLSocketFactory sockets(Settings settings) {
        KeyManager[] identity = settings.has(KEY_STORE) ? identity(settings) : new KeyManager[0];
        String key = settings.has(CA_FILE) ? CA_FILE : TRUST_STORE;
        try {
            KeyStore anchors = anchors(settings);
            if (anchors != null && anchors.size() == 0) {
                throw new InvalidSetting(key, "holds no certificate");
            }
            return Connections.client(anchors, identity).getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw unusable(key, e);
        }
    }

    /** Null leaves the choice to the JDK's own authorities. */
    private static @Nullable KeyStore anchors(Settings settings) throws IOException, GeneralSecurityException {
        if (!settings.has(CA_FILE)) {
            return settings.has(TRUST_STORE) ? open(settings, TRUST_STORE) : null;
        }
        if (settings.has(TRUST_STORE)) {
            throw new InvalidSetting(CA_FILE, "cannot be used together with " + TRUST_STORE);
        }
        try (InputStream pem = new FileInputStream(settings.text(CA_FILE))) {
            return Connections.authorities(pem.readAllBytes());
        }
    }

    private static KeyManager[] identity(Settings settings) {
        try {
            return Connections.identity(open(settings, KEY_STORE), password(settings, KEY_STORE));
        } catch (IOException | GeneralSecurityException e) {
            throw unusable(KEY_STORE, e);
        }
    }

    private static KeyStore open(Settings settings, String key) throws IOException, GeneralSecurityException {
        File file = new File(settings.text(key));
        if (!file.isFile()) {
            throw new InvalidSetting(key, "names no file: " + file);
        }
        return KeyStore.getInstance(file, password(settings, key));
    }

    private static char[] password(Settings settings, String storeKey) {
        return Secrets.text(Secrets.reference(settings, storeKey + PASSWORD)).toCharArray();
    }

    private static InvalidSetting unusable(String key, Exception cause) {
        return new InvalidSetting(key, "cannot be used: " + cause.getMessage());
    }
}
