package io.h2h.config;

import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Partner;
import io.h2h.store.event.EventChannel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A document that is valid in itself. {@link Conflicts} has yet to compare it with what is stored. */
record Document(
        Optional<Located<Bank>> bank,
        List<Located<PartnerDraft>> partners,
        Optional<List<EventChannel>> events,
        List<Located<DefinitionReader.Draft>> definitions) {
    /** A partner, with the lines of those parts that can clash with the bank, another partner or a definition. */
    record PartnerDraft(
            Partner partner,
            List<Located<String>> debitAccounts,
            List<Located<String>> keys,
            List<Located<ChannelConfig>> channels,
            List<Located<RouteStep>> steps) {}

    /** Throws an {@link IllegalArgumentException} with the lines and causes. */
    static Document read(String yaml, Plugins plugins, PublicKeys keys) {
        Faults faults = new Faults();
        Optional<Document> document = faults.read(YamlParser.parse(yaml), root -> {
            Section top = new Section(root, faults)
                    .allowOnly("bank", "partners", "events", "transforms", "ackTemplates", "flows");
            return new Document(
                    top.optional("bank", bank -> new Located<>(new BankReader(faults).read(bank), bank.line())),
                    top.list("partners", new PartnerReader(plugins, keys, faults)::read),
                    top.optional("events", new EventChannelReader(plugins, faults)::read),
                    Stream.of(Definition.Kind.values())
                            .flatMap(kind -> top
                                    .list(
                                            DefinitionReader.listKey(kind),
                                            new DefinitionReader(kind, plugins, faults)::read)
                                    .stream())
                            .toList());
        });
        faults.refuseIfAny();
        return document.orElseThrow();
    }
}
