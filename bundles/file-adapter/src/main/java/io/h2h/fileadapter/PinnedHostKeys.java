package io.h2h.fileadapter;

import com.google.common.hash.Hashing;
import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.UserInfo;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The only keys that one channel's server may show. They belong to the channel, not to a host name, so no spelling of
 * host and port can make a pin miss. JSch asks the server for these types of key first.
 */
final class PinnedHostKeys implements HostKeyRepository {
    /** A public key line, or a known_hosts line with no marker such as {@code @revoked}. */
    private static final Pattern LINE = Pattern.compile(
            "(?:[^@#\\s]\\S*\\h+)??(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp(?:256|384|521))\\h+(\\S+)(?:\\h.*)?");

    private final List<HostKey> pins;
    private volatile @Nullable String refused;

    PinnedHostKeys(List<HostKey> pins) {
        this.pins = pins;
    }

    static List<HostKey> parse(Settings settings, String key) {
        List<HostKey> pins = new ArrayList<>();
        for (String line : settings.list(key)) {
            pins.add(
                    parseLine(line.strip())
                            .orElseThrow(
                                    () -> new InvalidSetting(
                                            key,
                                            "entry " + (pins.size() + 1)
                                                    + " is not a whole Ed25519, ECDSA or RSA public key such as 'ssh-ed25519 AAAA...'")));
        }
        if (pins.isEmpty()) {
            throw new InvalidSetting(key, "is required: ask the partner for its server's public key");
        }
        return List.copyOf(pins);
    }

    /** The type and fingerprint of the key that was turned down, if one was. */
    Optional<String> refused() {
        return Optional.ofNullable(refused);
    }

    @Override
    public int check(String host, byte[] key) {
        String shown = Base64.getEncoder().encodeToString(key);
        if (pins.stream().anyMatch(pin -> pin.getKey().equals(shown))) {
            return OK;
        }
        byte[] digest = Hashing.sha256().hashBytes(key).asBytes();
        refused = decode(key).map(HostKey::getType).orElse("key") + " SHA256:"
                + Base64.getEncoder().withoutPadding().encodeToString(digest);
        return NOT_INCLUDED;
    }

    @Override
    public HostKey[] getHostKey() {
        return pins.toArray(HostKey[]::new);
    }

    @Override
    public HostKey[] getHostKey(String host, @Nullable String type) {
        return getHostKey();
    }

    @Override
    public String getKnownHostsRepositoryID() {
        return "hostKeys";
    }

    @Override
    public void add(HostKey key, UserInfo user) {
        throw fixed();
    }

    @Override
    public void remove(String host, String type) {
        throw fixed();
    }

    @Override
    public void remove(String host, String type, byte[] key) {
        throw fixed();
    }

    private static UnsupportedOperationException fixed() {
        return new UnsupportedOperationException("Host keys change only with the configuration");
    }

    private static Optional<HostKey> parseLine(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            return decode(Base64.getDecoder().decode(parts.group(2)))
                    .filter(key -> key.getType().equals(parts.group(1)));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    /** JSch reads only the type, so a key that was cut when it was pasted is caught by its fields' lengths. */
    private static Optional<HostKey> decode(byte[] key) {
        try {
            ByteBuffer rest = ByteBuffer.wrap(key);
            int fields = 0;
            while (rest.hasRemaining()) {
                int length = rest.getInt();
                rest.get(new byte[Math.min(length, key.length)]);
                fields++;
            }
            HostKey decoded = new HostKey("", key);
            return fields == (decoded.getType().equals("ssh-ed25519") ? 2 : 3)
                    ? Optional.of(decoded)
                    : Optional.empty();
        } catch (JSchException | RuntimeException malformed) {
            return Optional.empty();
        }
    }
}
