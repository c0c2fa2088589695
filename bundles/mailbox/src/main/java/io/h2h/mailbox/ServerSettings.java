package io.h2h.mailbox;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.container.ComponentSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The contents of etc/io.h2h.mailbox.cfg. */
record ServerSettings(String host, int port, List<KeyPair> hostKeys, Path spoolDirectory, Limits limits) {
    static ServerSettings of(Map<String, Object> properties) {
        Settings settings = ComponentSettings.of(properties);
        settings.allowOnly(
                "host",
                "port",
                "hostKey",
                "extraHostKeys",
                "spoolDirectory",
                "maxConnections",
                "maxSessionsPerUser",
                "maxOpenHandles",
                "maxFileBytes",
                "maxUnfinishedFiles",
                "maxUnfinishedBytes",
                "authTimeout",
                "idleTimeout",
                "drainTimeout",
                "unfinishedExpiry");
        List<KeyPair> hostKeys = new ArrayList<>();
        hostKeys.add(SshKeys.hostKey("hostKey", settings.text("hostKey")));
        for (String reference :
                Splitter.on(',').trimResults().omitEmptyStrings().split(settings.text("extraHostKeys", ""))) {
            hostKeys.add(SshKeys.hostKey("extraHostKeys", reference));
        }
        Path spools = Path.of(settings.text("spoolDirectory", System.getProperty("java.io.tmpdir")));
        if (!Files.isDirectory(spools) || !Files.isWritable(spools)) {
            throw new InvalidSetting("spoolDirectory", "must be a writable directory, which " + spools + " is not");
        }
        String host = settings.text("host", "127.0.0.1");
        if (host.isBlank()) {
            throw new InvalidSetting("host", "must be an address; 0.0.0.0 stands for all");
        }
        return new ServerSettings(
                host,
                (int) settings.number("port", 2222, 1, 65_535),
                List.copyOf(hostKeys),
                spools,
                Limits.of(settings));
    }
}
