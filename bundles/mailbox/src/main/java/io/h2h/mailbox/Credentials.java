package io.h2h.mailbox;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.channel.DetachedSignatures;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The settings of a mailbox channel. With no user, the partner's id is the user. */
record Credentials(Optional<String> user, List<PublicKey> keys) {
    static final String CHANNEL_TYPE = "mailbox";

    private static final String USER = "user";
    private static final String KEYS = "authorizedKeys";

    static Credentials of(Settings settings) {
        settings.allowOnly(USER, KEYS, DetachedSignatures.ENABLED, DetachedSignatures.WAIT);
        DetachedSignatures.waitOf(settings);
        Optional<String> user = settings.has(USER) ? Optional.of(settings.text(USER)) : Optional.empty();
        if (user.isPresent() && !user.get().matches("[A-Za-z0-9._@-]{1,64}")) {
            throw new InvalidSetting(USER, "must be 1 to 64 letters, digits or any of . _ @ -");
        }
        List<PublicKey> keys = new ArrayList<>();
        for (String line : settings.list(KEYS)) {
            keys.add(SshKeys.publicKey(KEYS, keys.size() + 1, line));
        }
        if (keys.isEmpty()) {
            throw new InvalidSetting(KEYS, "needs at least one public key");
        }
        return new Credentials(user, List.copyOf(keys));
    }
}
