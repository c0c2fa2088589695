package io.h2h.config;

import io.h2h.api.Accounts;
import io.h2h.config.Document.PartnerDraft;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Checks a document's partners against each other, the bank, and the stored partners that it leaves alone. */
final class Conflicts {
    private final PublicKeys keys;
    private final Faults faults = new Faults();
    private final Map<String, String> keyOwners = new HashMap<>();
    private final Map<FileSource, ChannelConfig> sourceOwners = new HashMap<>();

    private Conflicts(PublicKeys keys) {
        this.keys = keys;
    }

    /** Throws an {@link IllegalArgumentException} with the lines and causes. */
    static void check(Document document, Snapshot stored, PublicKeys keys) {
        Conflicts conflicts = new Conflicts(keys);
        conflicts.collect(document, stored);
        conflicts.faults.refuseIfAny();
    }

    private void collect(Document document, Snapshot stored) {
        Set<String> replaced = checkIds(document, stored);
        for (Partner kept : stored.partners()) {
            if (!replaced.contains(kept.id())) {
                kept.pgpKeys().forEach(key -> keys.identities(key).forEach(id -> keyOwners.put(id, kept.id())));
                kept.channels().forEach(channel -> FileSource.of(channel).forEach(s -> sourceOwners.put(s, channel)));
                document.bank()
                        .ifPresent(bank -> kept.debitAccounts()
                                .forEach(account ->
                                        checkAccount(bank.value(), kept, new Located<>(account, bank.line()))));
            }
        }
        Optional<Bank> bank = document.bank().map(Located::value).or(stored::bank);
        if (bank.isEmpty() && !document.partners().isEmpty()) {
            faults.add(document.partners().get(0).line(), "no bank is configured yet; add 'bank' to this document");
        }
        for (PartnerDraft draft : Located.values(document.partners())) {
            Partner partner = draft.partner();
            bank.ifPresent(own -> draft.debitAccounts().forEach(account -> checkAccount(own, partner, account)));
            draft.keys().forEach(key -> claimKey(partner, key));
            draft.channels().forEach(this::claimSource);
        }
    }

    /** Returns the document's ids. */
    private Set<String> checkIds(Document document, Snapshot stored) {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        stored.partners().forEach(partner -> spellings.put(partner.id(), partner.id()));
        Set<String> ids = new HashSet<>();
        for (Located<PartnerDraft> draft : document.partners()) {
            String id = draft.value().partner().id();
            String spelling = spellings.computeIfAbsent(id, first -> first);
            if (!ids.add(id)) {
                faults.add(draft.line(), "partner " + id + " is in this document twice");
            } else if (!spelling.equals(id)) {
                faults.add(draft.line(), "the id " + id + " differs only in case from partner " + spelling);
            }
        }
        return ids;
    }

    private void checkAccount(Bank bank, Partner partner, Located<String> account) {
        if (Accounts.looksLikeIban(account.value()) && bank.accountIdOf(account.value()) == null) {
            faults.add(
                    account.line(),
                    "debit account " + Accounts.mask(account.value()) + " of partner " + partner.id()
                            + " is not at this bank: it is in neither 'ibanRanges' nor 'accountIds'");
        }
    }

    private void claimKey(Partner partner, Located<String> key) {
        for (String identity : keys.identities(key.value())) {
            String owner = keyOwners.computeIfAbsent(identity, free -> partner.id());
            if (!owner.equals(partner.id())) {
                faults.add(key.line(), "this key of partner " + partner.id() + " also belongs to partner " + owner);
                return;
            }
        }
    }

    private void claimSource(Located<ChannelConfig> channel) {
        FileSource.of(channel.value()).forEach(source -> {
            ChannelConfig owner = sourceOwners.putIfAbsent(source, channel.value());
            if (owner != null) {
                faults.add(
                        channel.line(),
                        source.describe() + " is already used by channel " + owner.name() + " of partner "
                                + owner.partnerId());
            }
        });
    }
}
