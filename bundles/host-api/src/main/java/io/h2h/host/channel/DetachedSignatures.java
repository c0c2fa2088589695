package io.h2h.host.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How channels recognise a detached OpenPGP signature, and hand it in with its file as one stream: the line {@code
 * H2H-SIGNATURE nnnnnn}, that many bytes of signature, and then the file.
 */
public final class DetachedSignatures {
    /** The setting that makes a channel pair files and signatures. */
    public static final String ENABLED = "detachedSignatures";

    /** The setting for how long either waits for the other. */
    public static final String WAIT = "signatureWait";

    /** Anything larger is no signature. */
    public static final int MAX_BYTES = 64 * 1024;

    private static final Duration DEFAULT_WAIT = Duration.ofMinutes(30);
    private static final Duration LONGEST_WAIT = Duration.ofDays(7);
    private static final Pattern LINE = Pattern.compile("H2H-SIGNATURE ([0-9]{6})\n");
    private static final int LINE_BYTES = 21;
    private static final int HEAD_BYTES = 64;
    private static final Pattern ENDINGS = Pattern.compile("(?i)(\\.(pgp|gpg|asc))?(\\.(sig|sign|asc))?\\z");
    private static final Pattern SIGNATURE_ENDING = Pattern.compile("(?i)\\.(sig|sign|asc)\\z");

    /** A received stream, taken apart. The signature is empty when the file came alone. */
    public record Parts(Optional<InputStream> signature, InputStream file) {}

    private DetachedSignatures() {}

    /** How long a channel keeps a file or a signature for the other; empty if it does not pair them. */
    public static Optional<Duration> waitOf(Settings channel) {
        if (!channel.flag(ENABLED, false)) {
            if (channel.has(WAIT)) {
                throw new InvalidSetting(WAIT, "needs " + ENABLED + ": true");
            }
            return Optional.empty();
        }
        Duration wait = channel.duration(WAIT, DEFAULT_WAIT);
        if (wait.isZero() || wait.compareTo(LONGEST_WAIT) > 0) {
            throw new InvalidSetting(WAIT, "must be more than zero and at most 7d");
        }
        return Optional.of(wait);
    }

    /** What the names of a file and its signature have in common. */
    public static String stem(String name) {
        return ENDINGS.matcher(name).replaceFirst("");
    }

    /** Whether name and size allow a signature; {@link #isSignature} decides. */
    public static boolean mayBeSignature(String name, long sizeBytes) {
        return sizeBytes <= MAX_BYTES && SIGNATURE_ENDING.matcher(name).find();
    }

    /** Only the content tells whether {@code NAME.asc} is a signature or an armored file. */
    public static boolean isSignature(String name, long sizeBytes, InputStream content) throws IOException {
        return mayBeSignature(name, sizeBytes)
                && !new String(content.readNBytes(HEAD_BYTES), ISO_8859_1).contains("-----BEGIN PGP MESSAGE");
    }

    /** The stream to give to {@link Reception}, under the file's name. The signature is passed as it was sent. */
    public static InputStream join(byte[] signature, InputStream file) {
        if (signature.length > MAX_BYTES) {
            throw new IllegalArgumentException("A detached signature has at most " + MAX_BYTES + " bytes.");
        }
        byte[] line = String.format(Locale.ROOT, "H2H-SIGNATURE %06d\n", signature.length)
                .getBytes(ISO_8859_1);
        return new SequenceInputStream(
                new SequenceInputStream(new ByteArrayInputStream(line), new ByteArrayInputStream(signature)), file);
    }

    /** Undoes {@link #join}; any other stream is a file that came alone. */
    public static Parts split(InputStream received) throws IOException {
        byte[] head = received.readNBytes(LINE_BYTES);
        Matcher line = LINE.matcher(new String(head, ISO_8859_1));
        if (line.matches()) {
            byte[] signature = received.readNBytes(Integer.parseInt(line.group(1)));
            return new Parts(Optional.of(new ByteArrayInputStream(signature)), received);
        }
        PushbackInputStream whole = new PushbackInputStream(received, LINE_BYTES);
        whole.unread(head);
        return new Parts(Optional.empty(), whole);
    }
}
