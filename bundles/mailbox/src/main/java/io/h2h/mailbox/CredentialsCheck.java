package io.h2h.mailbox;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses a mailbox channel that nobody could log in to. */
@Component(property = Extension.NAME + "=" + Credentials.CHANNEL_TYPE)
public final class CredentialsCheck implements SettingsCheck {
    @Override
    public void check(Settings settings) {
        Credentials.of(settings);
    }
}
