package io.h2h.mailbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.h2h.api.Settings;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.ChannelConfig;
import io.h2h.store.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.function.Try;

/** A mailbox on loopback with two partners, ACME (user acme) and GLOBEX, and the clients to reach it. */
final class Rig implements BeforeEachCallback, AfterEachCallback {
    static final String HOST_KEY = "host-ed25519-256";
    static final String ACME_KEY = "acme-ed25519-256";
    static final String GLOBEX_KEY = "globex-ed25519-256";
    static final Duration PATIENCE = Duration.ofSeconds(30);

    final RecordingReception reception = new RecordingReception();
    final Channels channels = new Channels();
    final TestDatabase store = new TestDatabase();
    KeyFiles keys;
    OutboxDelivery outbox;
    ChannelConfig acme;
    ChannelConfig globex;
    Path directory;
    int port;

    private final List<MailboxServer> servers = new ArrayList<>();
    private HostsPort hostsPort;
    private Path spools;
    private SshClient client;

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        keys = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(
                        KeyFiles.class,
                        type -> Try.call(KeyFiles::new).getOrThrow(IllegalStateException::new),
                        KeyFiles.class);
        store.beforeEach(context);
        outbox = new OutboxDelivery(store.database());
        directory = Files.createTempDirectory("mailbox");
        spools = Files.createDirectory(directory.resolve("spools"));
        hostsPort = new HostsPort();
        port = hostsPort.number();
        acme = channel("ACME", Map.of("user", "acme", "authorizedKeys", keys.publicKey(ACME_KEY)));
        globex = channel("GLOBEX", Map.of("authorizedKeys", keys.publicKey(GLOBEX_KEY)));
        channels.set(acme, globex);
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        hostsPort.close();
        stopClient();
        for (MailboxServer server : servers) {
            server.close();
        }
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    static ChannelConfig channel(String partnerId, Map<String, Object> settings) {
        return new ChannelConfig(partnerId, "upload", "mailbox", true, "PAYMENT", new Settings(settings));
    }

    static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }

    /** New connections go to the server that was started last. Settings come as name, value, name, value. */
    MailboxServer start(String... settings) throws Exception {
        Map<String, Object> properties = new HashMap<>(Map.of(
                "host",
                "127.0.0.1",
                "port",
                Integer.toString(port),
                "hostKey",
                "file:" + keys.privateKey(HOST_KEY),
                "spoolDirectory",
                spools.toString(),
                "drainTimeout",
                "0s",
                "service.pid",
                "io.h2h.mailbox"));
        for (int i = 0; i < settings.length; i += 2) {
            properties.put(settings[i], settings[i + 1]);
        }
        pin(HOST_KEY);
        MailboxServer server = new MailboxServer(store.database(), channels, reception, properties);
        servers.add(server);
        hostsPort.handTo(server);
        return server;
    }

    void pin(String hostKey) throws Exception {
        Files.writeString(directory.resolve("known_hosts"), "[127.0.0.1]:" + port + " " + keys.publicKey(hostKey));
    }

    byte[] localFile(String name, int size) throws IOException {
        byte[] bytes = bytes(size);
        Files.write(directory.resolve(name), bytes);
        return bytes;
    }

    void deliver(ChannelConfig channel, String name, byte[] bytes) throws IOException {
        outbox.deliver(channel, new ReportFile(name, out -> out.write(bytes)));
    }

    /** OpenSSH's sftp as ACME. It stops at the first command that fails. */
    Program sftp(String... commands) throws Exception {
        return sftpAs("acme", ACME_KEY, commands);
    }

    Program sftpAs(String user, String key, String... commands) throws Exception {
        return openSsh("sftp", user, key, String.join("\n", commands) + "\n", "-b", "-", "127.0.0.1");
    }

    Program openSsh(String program, String user, String key, String input, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(program, "-F", "none", "-i", keys.privateKey(key).toString()));
        Stream.of(
                        "User=" + user,
                        "Port=" + port,
                        "BatchMode=yes",
                        "IdentitiesOnly=yes",
                        "IdentityAgent=none",
                        "StrictHostKeyChecking=yes",
                        "UserKnownHostsFile=" + directory.resolve("known_hosts"))
                .forEach(option -> command.add("-o" + option));
        command.addAll(List.of(arguments));
        return Program.run(directory, input, command);
    }

    /** SSHD's client as ACME, for what OpenSSH's cannot be made to do. */
    ClientSession connect() throws Exception {
        var key = SshKeys.hostKey("key", "file:" + keys.privateKey(ACME_KEY));
        if (client == null) {
            client = SshClient.setUpDefaultClient();
            client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
            client.setKeyIdentityProvider(KeyIdentityProvider.wrapKeyPairs(key));
            client.start();
        }
        ClientSession session =
                client.connect("acme", "127.0.0.1", port).verify(PATIENCE).getSession();
        session.auth().verify(PATIENCE);
        return session;
    }

    SftpClient client() throws Exception {
        return SftpClientFactory.instance().createSftpClient(connect());
    }

    void stopClient() {
        if (client != null) {
            client.stop();
            client = null;
        }
    }

    long storedChunks() {
        return store.count("content_chunk");
    }

    /** Those with a name, and on Linux those without one that are still open. */
    long spoolCount() throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        try (Stream<Path> named = Files.list(spools);
                Stream<Path> open = Files.isDirectory(descriptors) ? Files.list(descriptors) : Stream.empty()) {
            return named.count()
                    + open.flatMap(link -> Try.call(() -> Files.readSymbolicLink(link)).toOptional().stream())
                            .filter(target -> target.startsWith(spools) && !target.equals(spools))
                            .count();
        }
    }
}
