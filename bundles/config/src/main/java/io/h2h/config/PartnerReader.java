package io.h2h.config;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads one of a document's {@code partners}. */
final class PartnerReader {
    private static final Set<String> CHANNEL_KEYS = Set.of("name", "type", "enabled", "messageType");

    private final Plugins plugins;
    private final PublicKeys publicKeys;
    private final Faults faults;

    PartnerReader(Plugins plugins, PublicKeys publicKeys, Faults faults) {
        this.plugins = plugins;
        this.publicKeys = publicKeys;
        this.faults = faults;
    }

    Document.PartnerDraft read(Yaml source) {
        Section section = new Section(source, faults)
                .allowOnly("id", "name", "enabled", "debitAccounts", "pgpKeys", "channels", "profiles");
        String id = section.required("id", Scalars::id).orElse("");
        SettingsReader settings = new SettingsReader(id, plugins, faults);
        List<Located<String>> accounts = section.list("debitAccounts", Scalars::account);
        List<Located<String>> keys = keys(section);
        List<Located<ChannelConfig>> channels = section.list("channels", channel -> channel(id, channel, settings));
        refuseRepeats(channels, channel -> "a channel named " + channel.name());

        int before = faults.count();
        ProfileReader reader = new ProfileReader(id, settings, faults);
        List<IntegrationProfile> profiles = profiles(section, reader);
        if (faults.count() == before) {
            channels.forEach(channel -> checkProfileExists(channel, profiles));
        }
        Partner partner = new Partner(
                id,
                section.optional("name", Scalars::label).orElse(id),
                section.flag("enabled", true),
                ImmutableSet.copyOf(Located.values(accounts)),
                Located.distinctValues(keys),
                Located.values(channels),
                profiles);
        return new Document.PartnerDraft(partner, accounts, keys, channels, reader.stepsRead());
    }

    private List<Located<String>> keys(Section section) {
        int before = faults.count();
        List<Located<String>> keys = section.list("pgpKeys", publicKeys::read);
        if (keys.isEmpty() && faults.count() == before) {
            faults.add(section.lineOf("pgpKeys"), "a partner needs at least one public key in 'pgpKeys'");
        }
        return keys;
    }

    private ChannelConfig channel(String partnerId, Yaml source, SettingsReader settings) {
        Section channel = new Section(source, faults);
        String type = channel.required("type", Scalars::id).orElse("");
        Yaml own = new Yaml.Fields(
                source.name(), source.line(), Maps.filterKeys(source.fields(), key -> !CHANNEL_KEYS.contains(key)));
        return new ChannelConfig(
                partnerId,
                channel.optional("name", Scalars::id).orElse(type),
                type,
                channel.flag("enabled", true),
                channel.optional("messageType", Scalars::id).orElse(ProfileReader.DEFAULT_MESSAGE_TYPE),
                settings.read(Plugins.Kind.CHANNEL, type, own));
    }

    private List<IntegrationProfile> profiles(Section section, ProfileReader reader) {
        if (!section.has("profiles")) {
            return List.of(reader.standard(section.lineOf("profiles")));
        }
        List<Located<IntegrationProfile>> profiles = section.list("profiles", reader::read);
        refuseRepeats(profiles, profile -> "a profile for " + ProfileKey.of(profile));
        return Located.values(profiles).stream().sorted(ProfileKey.ORDER).toList();
    }

    private void checkProfileExists(Located<ChannelConfig> channel, List<IntegrationProfile> profiles) {
        String messageType = channel.value().messageType();
        if (profiles.stream().noneMatch(profile -> profile.messageType().equals(messageType))) {
            faults.add(
                    channel.line(),
                    "channel " + channel.value().name() + " takes " + messageType + ", for which there is no profile");
        }
    }

    private <T> void refuseRepeats(List<Located<T>> all, Function<T, String> identity) {
        Map<String, Integer> lines = new HashMap<>();
        for (Located<T> one : all) {
            String described = identity.apply(one.value());
            Integer earlier = lines.putIfAbsent(described, one.line());
            if (earlier != null) {
                faults.add(one.line(), "there is already " + described + " on line " + earlier);
            }
        }
    }
}
