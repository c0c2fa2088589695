package io.h2h.host.container;

import com.google.common.collect.Maps;
import io.h2h.api.Settings;
import java.util.Map;

/** What an operator wrote in a component's file in {@code etc}. */
public final class ComponentSettings {
    private ComponentSettings() {}

    /** Leaves out the names with a dot, which are the container's own, and the spaces that an editor leaves behind. */
    public static Settings of(Map<String, Object> properties) {
        return new Settings(Maps.transformValues(
                Maps.filterKeys(properties, key -> !key.contains(".")),
                value -> value instanceof String text ? text.strip() : value));
    }
}
