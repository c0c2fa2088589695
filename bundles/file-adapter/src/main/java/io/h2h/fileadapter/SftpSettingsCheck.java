package io.h2h.fileadapter;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses bad settings of {@code sftp} channels when they are applied. */
@Component(property = Extension.NAME + "=" + SftpSettings.TYPE)
public final class SftpSettingsCheck implements SettingsCheck {
    @Override
    public void check(Settings settings) {
        SftpSettings.of(settings);
    }
}
