package io.h2h.sandbox;

import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.system.OpenSsh;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The keys of the bank, the partner and the console, none with a passphrase. */
public record SandboxKeys(Path folder) {
    public Path bankSecret() {
        return folder.resolve("bank-secret.asc");
    }

    public Path bankPublic() {
        return folder.resolve("bank-public.asc");
    }

    public Path partnerSecret() {
        return folder.resolve("partner-secret.asc");
    }

    public Path partnerPublic() {
        return folder.resolve("partner-public.asc");
    }

    public Path partnerSsh() {
        return folder.resolve("partner-ssh");
    }

    public Path mailboxHost() {
        return folder.resolve("mailbox-host");
    }

    public Path consoleSsh() {
        return folder.resolve("console-ssh");
    }

    public Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    /** All or none: the folder gets its name last. */
    void createIfAbsent(Keyring.KeyType type) throws IOException {
        if (Files.exists(folder)) {
            return;
        }
        SandboxKeys draft = new SandboxKeys(folder.resolveSibling(folder.getFileName() + ".new"));
        Files.createDirectories(draft.folder);
        try (Keyring keyring = new Keyring()) {
            String bank = keyring.generate("Sandbox Bank", type);
            keyring.exportSecret(bank, draft.bankSecret());
            keyring.exportPublic(bank, draft.bankPublic());
            String partner = keyring.generate("Sandbox Partner", type);
            keyring.exportSecret(partner, draft.partnerSecret());
            keyring.exportPublic(partner, draft.partnerPublic());
        }
        OpenSsh.generateKey(draft.partnerSsh(), "ed25519");
        OpenSsh.generateKey(draft.mailboxHost(), "ed25519");
        // Karaf's login knows no Ed25519, and misreads about one ECDSA key in 300.
        OpenSsh.generateKey(draft.consoleSsh(), "rsa");
        Files.move(draft.folder, folder);
    }

    void pinMailboxes(List<Integer> ports) throws IOException {
        String hostKey = OpenSsh.publicKey(mailboxHost());
        Files.write(
                knownHosts(),
                ports.stream()
                        .map(port -> "[127.0.0.1]:" + port + " " + hostKey)
                        .toList());
    }
}
