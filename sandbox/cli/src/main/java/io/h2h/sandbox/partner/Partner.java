package io.h2h.sandbox.partner;

import io.h2h.sandbox.system.ScratchFolder;
import io.h2h.sandbox.system.Waiting;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** A partner's keys at work: it seals files for the bank, and opens the bank's reports. */
public final class Partner implements Closeable {
    private final Keyring keyring;
    private final String ownKey;
    private final String bankKey;

    public Partner(Path secretKey, Path bankPublicKey) throws IOException {
        keyring = new Keyring();
        try {
            ownKey = keyring.importKey(secretKey);
            bankKey = keyring.importKey(bankPublicKey);
        } catch (IOException e) {
            keyring.close();
            throw e;
        }
    }

    /** Signs and encrypts, with any further options of gpg. */
    public void seal(Path plain, Path sealed, String... options) throws IOException {
        keyring.seal(plain, sealed, ownKey, bankKey, options);
    }

    /** Decrypts, and throws unless the bank signed it. */
    public void open(Path sealed, Path plain) throws IOException {
        keyring.open(sealed, plain, bankKey);
    }

    /** Waits for a report with a matching name, and opens it into {@code plain}. */
    public void awaitReport(Mailbox mailbox, Predicate<String> isWanted, Duration limit, Path plain)
            throws IOException {
        if (!Waiting.within(limit, () -> fetchReport(mailbox, isWanted, plain))) {
            throw new IOException(
                    "The report did not come in " + limit.toSeconds() + " s; the outbox has " + mailbox.reports());
        }
    }

    /** Opens a report with a matching name into {@code plain}; false if there is none yet. */
    public boolean fetchReport(Mailbox mailbox, Predicate<String> isWanted, Path plain) throws IOException {
        Optional<String> name = mailbox.reports().stream().filter(isWanted).findFirst();
        if (name.isEmpty()) {
            return false;
        }
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path sealed = scratch.path().resolve("report.pgp");
            mailbox.download(name.get(), sealed);
            open(sealed, plain);
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        keyring.close();
    }
}
