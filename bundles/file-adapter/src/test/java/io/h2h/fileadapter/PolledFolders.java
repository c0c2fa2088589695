package io.h2h.fileadapter;

import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A node, and the two folders of a channel that it polls. */
abstract class PolledFolders {
    static final Duration GRACE = Duration.ofMinutes(10);

    @TempDir
    Path root;

    final TestHost host = new TestHost();
    final TestNode node = new TestNode(host);
    Path inbox;
    Path outbox;
    ChannelConfig channel;

    abstract ChannelConfig channel(Path in, Path out);

    @BeforeEach
    void makeFolders() throws IOException {
        inbox = Files.createDirectory(root.resolve("in"));
        outbox = Files.createDirectory(root.resolve("out"));
        channel = channel(inbox, outbox);
    }

    @AfterEach
    void stopNode() {
        node.close();
    }

    Path upload(String name, String content) throws IOException {
        return Files.writeString(inbox.resolve(name), content);
    }

    List<String> poll() {
        return node.channels.poll(channel);
    }

    void pollAcross(Duration time) {
        poll();
        node.pass(time);
        poll();
    }
}
