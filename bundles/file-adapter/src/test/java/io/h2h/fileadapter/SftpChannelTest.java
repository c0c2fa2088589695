package io.h2h.fileadapter;

import io.h2h.host.config.ChannelConfig;
import io.h2h.sandbox.sshd.OpenSshServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class SftpChannelTest extends ChannelContract {
    private static OpenSshServer server;

    @BeforeAll
    static void startServer(@TempDir Path directory) throws IOException {
        server = OpenSshServer.start(directory);
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    ChannelConfig channel(Path in, Path out) {
        Map<String, Object> settings = server.channelSettings();
        settings.put("inbox", in.toString());
        settings.put("outbox", out.toString());
        return TestNode.channel("ACME", "sftp", settings);
    }
}
