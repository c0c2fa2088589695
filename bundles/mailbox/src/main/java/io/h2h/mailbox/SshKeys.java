package io.h2h.mailbox;

import io.h2h.api.InvalidSetting;
import io.h2h.host.config.Secrets;
import io.h2h.host.container.ContextLoader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Set;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Reads keys. It also sets up SSHD's cryptography, so it must be the first to touch SSHD. */
final class SshKeys {
    private static final Set<String> TYPES =
            Set.of("ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521", "ssh-rsa");
    private static final int MIN_RSA_BITS = 2048;

    static {
        // SSHD loads its registrars once, by name, from the context class loader; the console's has another SSHD.
        ContextLoader.of(SshKeys.class, () -> {
            SecurityUtils.setAPrioriDisabledProvider(SecurityUtils.BOUNCY_CASTLE, true);
            SecurityUtils.setAPrioriDisabledProvider(SecurityUtils.EDDSA, true);
            SecurityUtils.registerSecurityProvider(new JdkEd25519.Registrar());
            return SecurityUtils.getKeyPairResourceParser();
        });
    }

    private SshKeys() {}

    /** One line of a {@code .pub} file. A complaint never repeats the line, which may be a private key by mistake. */
    static PublicKey publicKey(String setting, int number, String line) {
        String entry = "entry " + number;
        String text = line.strip();
        if (text.lines().count() != 1 || !TYPES.contains(text.split("\\s", 2)[0])) {
            throw new InvalidSetting(
                    setting,
                    entry + " must be one Ed25519, ECDSA or RSA public key as in a .pub file, with no options");
        }
        PublicKey key;
        try {
            key = PublicKeyEntry.parsePublicKeyEntry(text).resolvePublicKey(null, null, PublicKeyEntryResolver.FAILING);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new InvalidSetting(setting, entry + " is damaged or cut short");
        }
        return strong(setting, entry, key);
    }

    static KeyPair hostKey(String setting, String reference) {
        if (!Secrets.isReference(reference)) {
            throw new InvalidSetting(setting, "must name a key as " + Secrets.FORMS);
        }
        var bytes = new ByteArrayInputStream(Secrets.bytes(reference));
        String complaint = "must be an OpenSSH private key with no passphrase, which " + reference + " is not";
        Iterable<KeyPair> pairs;
        try {
            pairs = SecurityUtils.loadKeyPairIdentities(null, NamedResource.ofName(reference), bytes, null);
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new InvalidSetting(setting, complaint);
        }
        if (pairs == null) {
            throw new InvalidSetting(setting, complaint);
        }
        KeyPair pair = pairs.iterator().next();
        if (!TYPES.contains(KeyUtils.getKeyType(pair))) {
            throw new InvalidSetting(setting, "must be an Ed25519, ECDSA or RSA key");
        }
        strong(setting, reference, pair.getPublic());
        return pair;
    }

    static String fingerprint(PublicKey key) {
        return KeyUtils.getFingerPrint(key);
    }

    private static PublicKey strong(String setting, String which, PublicKey key) {
        if (key instanceof RSAPublicKey rsa && rsa.getModulus().bitLength() < MIN_RSA_BITS) {
            throw new InvalidSetting(setting, which + " is an RSA key of fewer than " + MIN_RSA_BITS + " bits");
        }
        return key;
    }
}
