package io.h2h.config;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.event.Outbox;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The difference between a document and what is stored: sentences that tell it, and the writes that make it. */
final class Revision implements Edit {
    private final Transaction tx;
    private final Plugins plugins;
    private final Snapshot stored;
    private final UUID stamp = UUID.randomUUID();
    private final List<String> changes = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<Partner> changedPartners = new ArrayList<>();
    private final List<Runnable> profileWrites = new ArrayList<>();
    private final List<Definition> changedDefinitions = new ArrayList<>();
    private final List<Definition.Name> removedDefinitions = new ArrayList<>();
    private final Catalogue catalogue;
    private final Optional<Bank> changedBank;
    private final Optional<List<EventChannel>> changedEvents;

    /** Only reads. */
    Revision(Transaction tx, Snapshot stored, Document document, Plugins plugins) {
        this.tx = tx;
        this.plugins = plugins;
        this.stored = stored;
        changedBank = document.bank()
                .map(Located::value)
                .filter(bank -> compare("the bank", stored.bank().map(Outline::of), Outline.of(bank)));
        if (changedBank.filter(bank -> bank.pgpKeys().isEmpty()).isPresent()) {
            notes.add("Note: the bank has no 'pgpKeys', so no file can be decrypted.");
        }
        catalogue = stored.catalogue().after(document);
        Located.values(document.definitions()).forEach(draft -> compareDefinition(stored.catalogue(), draft));
        Map<String, Partner> wanted = new LinkedHashMap<>();
        Located.values(document.partners())
                .forEach(draft -> wanted.put(draft.partner().id(), draft.partner()));
        if (!changedDefinitions.isEmpty()) {
            // Whoever uses a changed definition gets a new profile version, so that files keep the old one.
            stored.partners().forEach(partner -> wanted.putIfAbsent(partner.id(), partner));
        }
        wanted.values().forEach(partner -> comparePartner(stored.partner(partner.id()), catalogue.link(partner)));
        changedEvents = document.events().filter(this::compareEvents);
    }

    /** The changes, then notes on what they need and this node lacks. */
    @Override
    public List<String> sentences() {
        return Stream.concat(changes.stream(), notes.stream()).toList();
    }

    @Override
    public List<Part> parts() {
        Map<String, @Nullable String> wanted = new LinkedHashMap<>();
        changedBank.ifPresent(bank -> wanted.put(Parts.BANK, Parts.text(bank)));
        removedDefinitions.forEach(name -> wanted.put(name.toString(), null));
        changedDefinitions.forEach(
                definition -> wanted.put(definition.fullName().toString(), Parts.text(definition)));
        changedPartners.forEach(partner -> wanted.put(Parts.PARTNER + partner.id(), Parts.text(partner)));
        changedEvents.ifPresent(channels -> wanted.put(Parts.EVENTS, Parts.text(channels)));
        return wanted.entrySet().stream()
                .map(part -> new Part(part.getKey(), Parts.current(tx, stored, part.getKey()), part.getValue()))
                // A partner that only follows a changed definition is no part of the change.
                .filter(part -> changedDefinitions.isEmpty()
                        || !part.name().startsWith(Parts.PARTNER)
                        || !Objects.equals(part.before(), part.after()))
                .toList();
    }

    @Override
    public long write(ThisNode node, String actor) {
        changedBank.ifPresent(bank -> BankRow.write(tx, bank));
        removedDefinitions.forEach(name -> DefinitionRows.retire(tx, name));
        changedDefinitions.forEach(definition -> DefinitionRows.add(tx, definition));
        changedPartners.forEach(partner -> PartnerRows.write(tx, partner, stamp));
        profileWrites.forEach(Runnable::run);
        changedEvents.ifPresent(channels -> EventChannelTable.replace(tx, channels));
        long change = ChangeLog.add(
                tx,
                node,
                stamp,
                actor,
                changes,
                YamlWriter.write(Outline.document(changedBank, changedPartners, changedEvents, changedDefinitions)));
        WorkQueue.wakePostings(tx);
        return change;
    }

    private void compareDefinition(Catalogue stored, DefinitionReader.Draft draft) {
        Definition.Name name = draft.definition().fullName();
        Definition known = stored.current().get(name);
        Definition wanted = catalogue.current().get(name);
        if (wanted == null && known != null) {
            changes.add("Remove " + name + ".");
            removedDefinitions.add(name);
        } else if (wanted != null && !wanted.equals(known)) {
            changes.add((known == null ? "Add " : "Change ") + name + " as version " + wanted.version() + ".");
            changedDefinitions.add(wanted);
            if (!draft.checked()) {
                notes.add(
                        "Note: nothing on this node runs the " + name + ", so it is unchecked and files wait for it.");
            }
        }
    }

    private boolean compareEvents(List<EventChannel> wanted) {
        int before = changes.size();
        List<EventChannel> stored = EventChannelTable.read(tx);
        Map<String, EventChannel> left = new LinkedHashMap<>(Maps.uniqueIndex(stored, EventChannel::name));
        for (EventChannel channel : wanted) {
            compare(
                    "event channel " + channel.name(),
                    Optional.ofNullable(left.remove(channel.name())).map(Outline::of),
                    Outline.of(channel));
        }
        left.keySet().forEach(name -> changes.add("Remove event channel " + name + "."));
        if (reachClearing(stored) && !reachClearing(wanted)) {
            notes.add("Note: no channel takes PAYMENT_POSTED any more, so payments to other banks wait.");
        }
        return changes.size() > before;
    }

    private static boolean reachClearing(List<EventChannel> channels) {
        return channels.stream().anyMatch(channel -> channel.codes().contains(Outbox.PAYMENT_POSTED));
    }

    private void comparePartner(Optional<Partner> stored, Partner wanted) {
        int before = changes.size();
        compare("partner " + wanted.id(), stored.map(Revision::ownFields), ownFields(wanted));
        compareChannels(stored.map(Partner::channels).orElse(List.of()), wanted.channels());
        compareProfiles(stored.map(Partner::profiles).orElse(List.of()), wanted.profiles());
        if (changes.size() > before) {
            changedPartners.add(wanted);
        }
    }

    private static Map<String, Object> ownFields(Partner partner) {
        return Maps.filterKeys(Outline.of(partner), key -> !key.equals("channels") && !key.equals("profiles"));
    }

    private void compareChannels(List<ChannelConfig> stored, List<ChannelConfig> wanted) {
        Map<String, ChannelConfig> left = new LinkedHashMap<>(Maps.uniqueIndex(stored, ChannelConfig::name));
        for (ChannelConfig channel : wanted) {
            if (compare(
                    named(channel),
                    Optional.ofNullable(left.remove(channel.name())).map(Outline::of),
                    Outline.of(channel))) {
                noteIfMissing(Plugins.Kind.CHANNEL, channel.type(), channel.partnerId());
            }
        }
        left.values().forEach(channel -> changes.add("Remove " + named(channel) + "."));
    }

    private void compareProfiles(List<IntegrationProfile> stored, List<IntegrationProfile> wanted) {
        Map<ProfileKey, IntegrationProfile> left = new LinkedHashMap<>(Maps.uniqueIndex(stored, ProfileKey::of));
        for (IntegrationProfile profile : wanted) {
            int before = changes.size();
            compareProfile(Optional.ofNullable(left.remove(ProfileKey.of(profile))), profile);
            if (changes.size() > before) {
                profile.steps().values().stream()
                        .flatMap(List::stream)
                        .filter(step -> !catalogue
                                .current()
                                .containsKey(new Definition.Name(Definition.Kind.FLOW, step.code())))
                        .forEach(step -> noteIfMissing(Plugins.Kind.STEP, step.code(), profile.partnerId()));
                notes.addAll(FormatNotes.about(profile, plugins));
            }
        }
        for (IntegrationProfile profile : left.values()) {
            changes.add("Retire " + named(profile) + ".");
            profileWrites.add(() -> ProfileRows.retire(tx, profile.id()));
        }
    }

    private void compareProfile(Optional<IntegrationProfile> current, IntegrationProfile wanted) {
        Optional<IntegrationProfile> newest = current.or(() -> ProfileRows.newest(tx, wanted));
        int version = newest.map(IntegrationProfile::version).orElse(0) + 1;
        if (compare(
                named(wanted) + " as version " + version, newest.map(Revision::withVersions), withVersions(wanted))) {
            current.ifPresent(old -> profileWrites.add(() -> ProfileRows.retire(tx, old.id())));
            profileWrites.add(() -> ProfileRows.add(tx, wanted, version));
        } else if (current.isEmpty()) {
            IntegrationProfile retired = newest.orElseThrow();
            changes.add("Reinstate version " + retired.version() + " of " + named(retired) + ".");
            profileWrites.add(() -> ProfileRows.reinstate(tx, retired.id()));
        }
    }

    private static Map<String, Object> withVersions(IntegrationProfile profile) {
        Map<String, Object> fields = new LinkedHashMap<>(Outline.of(profile));
        profile.definitions().forEach(used -> fields.put(used.fullName().toString(), used.version()));
        return fields;
    }

    /** Tells the difference, if there is one. It names keys but no values, since it ends up in logs. */
    private boolean compare(String what, Optional<Map<String, Object>> stored, Map<String, Object> wanted) {
        if (stored.isEmpty()) {
            changes.add("Add " + what + ".");
            return true;
        }
        List<String> keys = Sets.union(wanted.keySet(), stored.get().keySet()).stream()
                .filter(key -> !Objects.equals(wanted.get(key), stored.get().get(key)))
                .toList();
        if (!keys.isEmpty()) {
            changes.add("Change " + what + ": " + String.join(", ", keys) + ".");
        }
        return !keys.isEmpty();
    }

    private void noteIfMissing(Plugins.Kind kind, String name, String partnerId) {
        if (!plugins.has(kind, name, partnerId)) {
            notes.add("Note: " + (kind == Plugins.Kind.STEP ? "step " : "channel type ") + name
                    + " is not installed on this node, so its settings are unchecked and files wait for it.");
        }
    }

    private static String named(ChannelConfig channel) {
        return "channel " + channel.partnerId() + "/" + channel.name();
    }

    private static String named(IntegrationProfile profile) {
        return "profile " + profile.partnerId() + "/" + ProfileKey.of(profile);
    }
}
