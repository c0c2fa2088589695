package io.h2h.config;

import com.google.common.collect.Maps;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import io.h2h.store.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The stored configuration at one moment.
 *
 * @param stamp of the newest change; empty before the first
 * @param partners by id
 * @param channels by type, the enabled ones of enabled partners
 * @param schemaDigests by namespace
 */
record Snapshot(
        Optional<UUID> stamp,
        Optional<Bank> bank,
        List<Partner> partners,
        Map<String, Partner> partnersById,
        Map<String, UUID> partnerStamps,
        Map<String, List<ChannelConfig>> channels,
        Map<String, String> schemaDigests,
        Catalogue catalogue) {

    static final Snapshot EMPTY = new Snapshot(
            Optional.empty(), Optional.empty(), List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Catalogue.EMPTY);

    Optional<Partner> partner(String id) {
        return Optional.ofNullable(partnersById.get(id));
    }

    /**
     * What is stored now. Only what has changed since this snapshot is read, and the rest keeps its instances. The
     * transaction must see no change while it lasts.
     */
    Snapshot next(Transaction tx) {
        Optional<UUID> newest = ChangeLog.newestStamp(tx);
        if (newest.equals(stamp)) {
            return this;
        }
        Map<String, UUID> stamps = PartnerRows.stamps(tx);
        List<String> changed = stamps.keySet().stream()
                .filter(id -> !Objects.equals(stamps.get(id), partnerStamps.get(id)))
                .toList();
        Map<String, Partner> byId = new TreeMap<>(Maps.filterKeys(partnersById, stamps::containsKey));
        PartnerRows.read(tx, changed).forEach(fresh -> byId.merge(fresh.id(), fresh, Snapshot::withKnownParts));
        List<Partner> all = List.copyOf(byId.values());
        return new Snapshot(
                newest,
                same(bank, BankRow.read(tx)),
                same(partners, all),
                Map.copyOf(byId),
                stamps,
                channelsByType(all),
                SchemaRows.digests(tx),
                DefinitionRows.catalogue(tx));
    }

    private Map<String, List<ChannelConfig>> channelsByType(List<Partner> all) {
        Map<String, List<ChannelConfig>> byType = new HashMap<>();
        all.stream()
                .filter(Partner::enabled)
                .flatMap(partner -> partner.channels().stream())
                .filter(ChannelConfig::enabled)
                .collect(Collectors.groupingBy(ChannelConfig::type, Collectors.toUnmodifiableList()))
                .forEach((type, fresh) -> byType.put(type, same(channels.getOrDefault(type, List.of()), fresh)));
        return Map.copyOf(byType);
    }

    private static Partner withKnownParts(Partner known, Partner fresh) {
        return new Partner(
                fresh.id(),
                fresh.name(),
                fresh.enabled(),
                same(known.debitAccounts(), fresh.debitAccounts()),
                sameItems(known.pgpKeys(), fresh.pgpKeys()),
                sameItems(known.channels(), fresh.channels()),
                sameItems(known.profiles(), fresh.profiles()));
    }

    private static <T> List<T> sameItems(List<T> known, List<T> fresh) {
        return same(
                known,
                fresh.stream()
                        .map(item ->
                                known.stream().filter(item::equals).findFirst().orElse(item))
                        .toList());
    }

    private static <T> T same(T known, T fresh) {
        return known.equals(fresh) ? known : fresh;
    }
}
