package io.h2h.kafkaingress;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses bad settings of {@code kafka} channels when they are applied. */
@Component(property = Extension.NAME + "=" + ChannelSettings.TYPE)
public final class ChannelSettingsCheck implements SettingsCheck {
    @Override
    public void check(Settings settings) {
        ChannelSettings.of(settings);
    }
}
