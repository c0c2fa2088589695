package io.h2h.config;

import com.google.common.collect.Maps;
import io.h2h.api.Problem;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.Outbox;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the list under {@code events}. */
final class EventChannelReader {
    private static final int MAX_CHANNELS = 32;
    private static final Set<String> OWN_KEYS = Set.of("name", "type", "codes");

    private final Plugins plugins;
    private final Faults faults;
    private final Set<String> names = new HashSet<>();

    EventChannelReader(Plugins plugins, Faults faults) {
        this.plugins = plugins;
        this.faults = faults;
    }

    List<EventChannel> read(Yaml list) {
        if (list.items().size() > MAX_CHANNELS) {
            throw list.fault("may have at most " + MAX_CHANNELS + " channels");
        }
        return Located.values(faults.readEach(list, this::channel)).stream()
                .sorted(Comparator.comparing(EventChannel::name))
                .toList();
    }

    private EventChannel channel(Yaml source) {
        Section channel = new Section(source, faults);
        String type = channel.required("type", this::installedType).orElse("");
        String name = channel.optional("name", Scalars::id).orElse(type);
        if (!name.isEmpty() && !names.add(name)) {
            faults.add(channel.lineOf("name"), "there is already an event channel " + name);
        }
        List<String> codes = channel.required("codes", this::codes).orElse(List.of());
        Map<String, Yaml> own = Maps.filterKeys(source.fields(), key -> !OWN_KEYS.contains(key));
        if (!name.equals(Outbox.CLEARING) && own.keySet().stream().anyMatch(key -> key.startsWith("notice"))) {
            faults.add(source.line(), "only the channel named " + Outbox.CLEARING + " can have notices");
        }
        // Only single values can be stored.
        own.values().forEach(Yaml::text);
        return new EventChannel(
                name,
                type,
                codes,
                new SettingsReader("", plugins, faults)
                        .read(Plugins.Kind.BROKER, type, new Yaml.Fields(source.name(), source.line(), own)));
    }

    /** A misspelt type must not pass for a way to clearing, and let payments be posted. */
    private String installedType(Yaml value) {
        String type = Scalars.id(value);
        if (!plugins.has(Plugins.Kind.BROKER, type, "")) {
            throw value.fault("is " + Problem.quote(type) + ", and no such broker is installed on this node");
        }
        return type;
    }

    private List<String> codes(Yaml list) {
        if (list.items().isEmpty()) {
            throw list.fault("must name at least one event");
        }
        return list.items().stream()
                .map(code -> Scalars.matching(code, code.text(), EventChannel.CODE, EventChannel.CODE_IN_WORDS))
                .distinct()
                .sorted()
                .toList();
    }
}
