package io.h2h.config;

import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import io.h2h.store.event.EventChannel;
import java.util.List;
import java.util.Optional;

/** A document that is valid in itself. {@link Conflicts} has yet to compare it with what is stored. */
record Document(
        Optional<Located<Bank>> bank, List<Located<PartnerDraft>> partners, Optional<List<EventChannel>> events) {
    /** A partner, with the lines of those parts that can clash with the bank or another partner. */
    record PartnerDraft(
            Partner partner,
            List<Located<String>> debitAccounts,
            List<Located<String>> keys,
            List<Located<ChannelConfig>> channels) {}

    /** Throws an {@link IllegalArgumentException} with the lines and causes. */
    static Document read(String yaml, Plugins plugins, PublicKeys keys) {
        Faults faults = new Faults();
        Optional<Document> document = faults.read(YamlParser.parse(yaml), root -> {
            Section top = new Section(root, faults).allowOnly("bank", "partners", "events");
            return new Document(
                    top.optional("bank", bank -> new Located<>(new BankReader(faults).read(bank), bank.line())),
                    top.list("partners", new PartnerReader(plugins, keys, faults)::read),
                    top.optional("events", new EventChannelReader(plugins, faults)::read));
        });
        faults.refuseIfAny();
        return document.orElseThrow();
    }
}
