package io.h2h.mailbox;

import io.h2h.host.channel.Reception;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the sessions of one server have in common. */
record Mailboxes(
        ServerSettings settings,
        StoredFiles files,
        Pairs pairs,
        Reception reception,
        Map<MailboxId, Allowance> allowances) {

    Mailboxes(ServerSettings settings, StoredFiles files, Pairs pairs, Reception reception) {
        this(settings, files, pairs, reception, new ConcurrentHashMap<>());
    }

    Allowance allowance(MailboxId mailbox) {
        return allowances.computeIfAbsent(mailbox, id -> new Allowance(settings.limits()));
    }
}
