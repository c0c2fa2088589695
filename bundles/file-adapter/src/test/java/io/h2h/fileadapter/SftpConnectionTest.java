package io.h2h.fileadapter;

import static io.h2h.fileadapter.TestNode.await;
import static io.h2h.fileadapter.TestNode.namesIn;
import static io.h2h.fileadapter.TestNode.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.report.ReportFile;
import io.h2h.fileadapter.TestHost.Received;
import io.h2h.host.config.ChannelConfig;
import io.h2h.sandbox.sshd.OpenSshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpConnectionTest {
    private static final String LARGE = "<" + "x".repeat(1 << 20) + ">";

    @TempDir
    Path root;

    private final TestHost host = new TestHost();
    private final TestNode node = new TestNode(host);
    private OpenSshServer server;
    private Map<String, Object> settings;

    @AfterEach
    void nothingLeaks() {
        try {
            node.close();
            await().until(() -> server.openConnections() == 0);
            await().untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                    .extracting(Thread::getName)
                    .noneMatch(name ->
                            name.startsWith("h2h-") || name.startsWith("Connect thread") || name.contains("Sftp")));
            assertThat(TestNode.CAMEL.getComponentNames()).isEmpty();
            assertThat(TestNode.CAMEL.getEndpoints()).isEmpty();
        } finally {
            server.close();
        }
    }

    @Test
    void connectsWhenOnlyTheRsaKeyOfTwoIsPinnedUnderHostAndPort() throws IOException {
        start(List.of("ed25519", "rsa"));
        settings.put("hostKeys", "[127.0.0.1]:" + server.port() + " " + server.hostKey("rsa"));

        assertTakesAFile();
    }

    @Test
    void anUnpinnedHostKeyIsRefusedByItsFingerprintBeforeAnyLogin() throws IOException {
        start(List.of("ed25519"));
        for (String type : List.of("ed25519", "ecdsa")) {
            Path stranger = OpenSshServer.generateKey(root.resolve(type), type, "");
            settings.put("hostKeys", Files.readString(Path.of(stranger + ".pub")));

            assertThatThrownBy(this::poll)
                    .hasMessageStartingWith("FILE_010")
                    .hasMessageContaining(
                            "ssh-ed25519 " + server.fingerprint("ed25519") + ", which is not in hostKeys");
        }
        assertThat(server.logins()).isZero();
    }

    @Test
    void aServerWithOnlySha1NeedsItsOwnChannelsOptIn() throws IOException {
        start(List.of("rsa"), "HostKeyAlgorithms ssh-rsa", "PubkeyAcceptedAlgorithms ssh-rsa");
        server.authorise(root.resolve("server/host-rsa"));
        settings.put("privateKey", "file:" + root.resolve("server/host-rsa"));
        settings.put("allowSha1Rsa", "true");
        assertTakesAFile();

        settings.remove("allowSha1Rsa");

        assertThatThrownBy(this::poll)
                .hasMessageContainingAll("FILE_010", "It offers ssh-rsa; we offer rsa-sha2-512", "allowSha1Rsa");
    }

    @Test
    void aKeyWithAPassphraseIsReadAnewAtEachLogin() throws IOException {
        start(List.of("ecdsa"));
        Path key = OpenSshServer.generateKey(root.resolve("locked"), "ed25519", "open sesame");
        settings.put("privateKey", "file:" + key);
        settings.put("passphrase", "file:" + root.resolve("passphrase"));
        assertThatThrownBy(this::poll).hasMessageStartingWith("SEC_009");

        Files.writeString(root.resolve("passphrase"), "open barley\n");
        assertThatThrownBy(this::poll)
                .hasMessageContaining("Incorrect passphrase")
                .hasMessageNotContaining("barley");

        Files.writeString(root.resolve("passphrase"), "open sesame\n");
        assertThatThrownBy(this::poll).hasMessageContaining("refused the login");

        server.authorise(key);
        assertTakesAFile();
    }

    @Test
    void oneLoginServesManyPollsAndOneManyReports() throws IOException {
        start(List.of("ed25519"));
        for (int i = 0; i < 5; i++) {
            assertTakesAFile();
            new SftpReports(node.channels).deliver(channel(), report("report-" + i, "text"));
        }
        assertThat(server.logins()).isEqualTo(2);

        server.dropConnections();

        await().ignoreExceptions().until(() -> poll().isEmpty() && server.logins() == 3);
    }

    @Test
    void recoversAfterTenDroppedConnections() throws IOException {
        start(List.of("ed25519"));
        try (FaultyLink link = link()) {
            link.connectionsToDrop.set(10);
            settings.put("pollInterval", "10ms");
            Files.writeString(server.inbox().resolve("pay"), "<pay>");

            host.channels = List.of(channel());

            await().until(() -> namesIn(server.inbox()).isEmpty());
            assertThat(link.accepted).hasValue(11);
            assertThat(server.openConnections()).isOne();
            node.close();
        }
    }

    @Test
    void aDownloadThatFreezesTimesOutAndIsDoneAgainWhole() throws IOException {
        start(List.of("ed25519"));
        try (FaultyLink link = link()) {
            settings.put("timeout", "1s");
            await().ignoreExceptions().until(() -> poll().isEmpty());
            Files.writeString(server.inbox().resolve("pay"), LARGE);
            link.freezeAfter(LARGE.length() / 2);

            assertThatThrownBy(this::poll).hasMessageContainingAll("FILE_010", "did not answer within 1000 ms");
            assertThat(host.received()).isEmpty();
            link.thaw();

            await().ignoreExceptions().until(() -> !poll().isEmpty());
            assertThat(host.received()).containsExactly(new Received("pay", LARGE));
            await().until(() -> server.openConnections() == 1);
        }
    }

    @Test
    void aWholeFileCrossesTheLinkOnce() throws IOException {
        start(List.of("ed25519"));
        try (FaultyLink link = link()) {
            Files.writeString(server.inbox().resolve("pay"), LARGE);
            link.freezeAfter(LARGE.length() * 3L / 2);

            poll();

            assertThat(host.received()).containsExactly(new Received("pay", LARGE));
        }
    }

    @Test
    void anUploadThatFreezesTimesOutAndItsRepeatLeavesOneCopy() throws IOException {
        start(List.of("ed25519"));
        try (FaultyLink link = link()) {
            settings.put("timeout", "1s");
            ReportFile report = report("report", LARGE.repeat(8));
            link.freezeAfter(LARGE.length());

            assertThatThrownBy(() -> node.channels.deliver(channel(), report)).hasMessageContaining("did not answer");
            assertThat(namesIn(server.outbox())).doesNotContain("report");
            link.thaw();

            await().ignoreExceptions().untilAsserted(() -> node.channels.deliver(channel(), report));
            assertThat(namesIn(server.outbox())).containsExactly("report");
            assertThat(server.outbox().resolve("report")).hasSize(LARGE.length() * 8L);
        }
    }

    @Test
    void aFrozenServerHoldsUpNeitherOtherPartnersNorStopping() throws IOException {
        start(List.of("ed25519"));
        Path otherInbox = Files.createDirectory(server.home().resolve("other"));
        Map<String, Object> other = server.channelSettings();
        other.putAll(Map.of("inbox", "./other/", "pollInterval", "10ms"));
        try (FaultyLink link = link()) {
            settings.put("timeout", "1h");
            Files.writeString(server.inbox().resolve("stuck"), LARGE);
            link.freezeAfter(LARGE.length() / 2);
            host.channels = List.of(channel(), TestNode.channel("OTHER", "sftp", other));
            await().until(link::isFrozen);

            Files.writeString(otherInbox.resolve("pay"), "<pay>");

            await().until(() -> namesIn(otherInbox).isEmpty());
            node.close();
            assertThat(host.received()).containsExactly(new Received("pay", "<pay>"));
            assertThat(server.inbox().resolve("stuck")).hasSize(LARGE.length());
        }
    }

    @Test
    void aChannelThatLeavesTheConfigurationLogsOut() throws IOException {
        start(List.of("ed25519"));
        host.channels = List.of(channel());
        await().until(() -> server.logins() == 1);

        host.channels = List.of();

        await().until(() -> server.openConnections() == 0);
    }

    @Test
    void reportsThatQueueBehindAFrozenServerShareOneTimeOut() throws IOException {
        start(List.of("ed25519"));
        try (FaultyLink link = link()) {
            settings.put("timeout", "1s");
            link.freezeAfter(0);

            List<CompletableFuture<Void>> deliveries = Stream.of("a", "b", "c", "d", "e")
                    .map(name -> CompletableFuture.runAsync(
                            () -> node.channels.deliver(channel(), report(name, "text")),
                            task -> new Thread(task).start()))
                    .toList();

            deliveries.forEach(each -> assertThatThrownBy(each::join).hasMessageContaining("did not answer"));
            assertThat(link.accepted).hasValueLessThan(deliveries.size());
        }
    }

    @Test
    void aListingOverTheLimitFailsThePoll() throws IOException {
        start(List.of("ed25519"));
        // A listing holds each name twice.
        for (int i = 0; i < 15_000; i++) {
            Files.createFile(server.inbox().resolve("n".repeat(250) + i));
        }

        assertThatThrownBy(this::poll).hasMessageContaining("sent a listing that is over the limit");
    }

    private void start(List<String> hostKeyTypes, String... options) throws IOException {
        server = OpenSshServer.start(root.resolve("server"), hostKeyTypes, options);
        settings = server.channelSettings();
    }

    private FaultyLink link() throws IOException {
        FaultyLink link = new FaultyLink(server.port());
        settings.put("port", link.port());
        return link;
    }

    private ChannelConfig channel() {
        return TestNode.channel("ACME", "sftp", settings);
    }

    private List<String> poll() {
        return node.channels.poll(channel());
    }

    private void assertTakesAFile() throws IOException {
        Files.writeString(server.inbox().resolve("pay"), "<pay>");
        assertThat(poll()).hasSize(1);
        assertThat(server.inbox()).isEmptyDirectory();
    }
}
