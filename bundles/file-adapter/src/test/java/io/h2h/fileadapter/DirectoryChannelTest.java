package io.h2h.fileadapter;

import static io.h2h.fileadapter.TestNode.await;
import static io.h2h.fileadapter.TestNode.namesIn;
import static io.h2h.fileadapter.TestNode.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.h2h.fileadapter.TestHost.Received;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class DirectoryChannelTest extends ChannelContract {
    /** Polls so seldom that only the watch can explain a pickup. */
    @Override
    ChannelConfig channel(Path in, Path out) {
        return TestNode.channel(
                "ACME", "directory", Map.of("inbox", in.toString(), "outbox", out.toString(), "pollInterval", "1h"));
    }

    @Test
    void hearsOfFilesRenamedInOrWrittenInPlace() throws IOException {
        schedule(channel, inbox);

        Files.move(upload("renamed.part", "<pay>"), inbox.resolve("renamed"));
        await().until(() -> host.received().size() == 2);
        int judgedBefore = node.judged.get();
        Path slow = upload("slow", "<pa");
        await().until(() -> node.judged.get() > judgedBefore);
        Files.writeString(slow, "y>", APPEND);

        await().until(() -> host.received().contains(new Received("slow", "<pay>")));
    }

    @Test
    void followsTheConfigurationWithNoRestart() throws IOException {
        schedule(channel, inbox);
        Path moved = Files.createDirectory(root.resolve("moved"));

        schedule(channel(moved, outbox), moved);
        upload("left", "<left>");
        Files.writeString(moved.resolve("taken"), "<taken>");

        await().until(() -> namesIn(moved).isEmpty());
        assertThat(namesIn(inbox)).containsExactly("left");
    }

    @Test
    void aChannelWithBadSettingsHoldsUpNoOther() throws IOException {
        upload("pay", "<pay>");

        host.channels = List.of(TestNode.channel("BAD", "directory", Map.of()), channel);

        await().until(() -> host.received().size() == 1);
    }

    @Test
    void aLastingFailureIsLoggedOnce() throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        TestHost down = new TestHost() {
            @Override
            public String receive(ChannelConfig on, String name, String claim, String id, InputStream content)
                    throws IOException {
                attempts.incrementAndGet();
                throw new IOException("out of order");
            }
        };
        down.channels = List.of(TestNode.channel(
                "ACME",
                "directory",
                Map.of("inbox", inbox.toString(), "outbox", outbox.toString(), "pollInterval", "10ms")));
        upload("DE02100100100006820101.xml", "<pay>");
        PrintStream console = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try (TestNode failing = new TestNode(down)) {
            await().until(() -> attempts.get() > 5);
            assertThat(failing.judged).hasValue(1);
        } finally {
            System.setErr(console);
        }

        assertThat(log.toString(UTF_8))
                .containsOnlyOnce("FILE_010")
                .contains("Channel ACME/directory cannot take '****0101.xml': out of order.");
    }

    @Test
    void stoppingFinishesTheFileInHandAndBeginsNoOther() throws IOException {
        upload("a", "<a>");
        upload("b", "<b>");
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        host.afterCommit = () -> {
            Thread stopper = new Thread(() -> {
                node.close();
                stopped.complete(null);
            });
            stopper.start();
            await().until(() -> stopper.getState() == Thread.State.TIMED_WAITING);
        };

        host.channels = List.of(channel);

        await().until(stopped::isDone);
        assertThat(namesIn(inbox)).containsExactly("b");
    }

    @Test
    void aFileOverTheLimitIsReadOnlyOneBytePastIt() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(inbox.resolve("huge").toFile(), "rw")) {
            sparse.setLength(Reception.MAX_FILE_BYTES + 1000);
        }
        AtomicLong offered = new AtomicLong();
        TestHost measuring = new TestHost() {
            @Override
            public String receive(ChannelConfig on, String name, String claim, String id, InputStream content)
                    throws IOException {
                offered.set(content.skip(Long.MAX_VALUE));
                return claim;
            }
        };
        try (TestNode other = new TestNode(measuring)) {
            other.channels.poll(channel);
            other.pass(Duration.ofMinutes(10));
            other.channels.poll(channel);
        }

        assertThat(offered).hasValue(Reception.MAX_FILE_BYTES + 1);
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aNameThatIsNotTextIsTakenToo() throws Exception {
        Process latin1 = new ProcessBuilder("sh", "-c", "printf '<pay>' > \"$(printf 'L\\366hne')\"")
                .directory(inbox.toFile())
                .start();
        assumeTrue(latin1.waitFor() == 0, "this file system allows no such name");

        poll();

        assertThat(host.received()).extracting(Received::content).containsExactly("<pay>");
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void theEndpointsAndTheReportChannelReachTheSameFolders() throws Exception {
        upload("pay", "<pay>");
        Partner partner = new Partner("ACME", "Acme", true, Set.of(), List.of(), List.of(channel), List.of());
        DeliverEndpoint deliver = new DeliverEndpoint(node.channels);

        Object fileIds = new StepRun()
                .call(new PollEndpoint(node.channels), channel)
                .getIn()
                .getBody();
        new StepRun()
                .withProperty(FileScope.PROPERTY, new FileScope(null, partner, null, channel.name()))
                .call(deliver, report("in-profile", "1"));
        new StepRun().withProperty(DeliverEndpoint.CHANNEL_PROPERTY, channel).call(deliver, report("in-route", "2"));
        new DirectoryReports(node.channels).deliver(channel, report("service", "3"));

        assertThat((List<?>) fileIds).singleElement().asString().startsWith("ID-");
        assertThat(namesIn(outbox)).containsExactly("in-profile", "in-route", "service");
    }

    @Test
    void aDisabledChannelTakesNothingButGetsItsReports() throws IOException {
        ChannelConfig disabled = new ChannelConfig("ACME", "drop", "directory", false, "PAYMENT", channel.settings());
        upload("pay", "<pay>");

        assertThatThrownBy(() -> node.channels.poll(disabled)).hasMessageContaining("disabled");
        node.channels.deliver(disabled, report("report", "late"));

        assertThat(namesIn(inbox)).containsExactly("pay");
        assertThat(namesIn(outbox)).containsExactly("report");
    }

    private void schedule(ChannelConfig only, Path itsInbox) throws IOException {
        Files.writeString(itsInbox.resolve("first"), "<first>");
        host.channels = List.of(only);
        await().until(() -> namesIn(itsInbox).isEmpty());
    }
}
