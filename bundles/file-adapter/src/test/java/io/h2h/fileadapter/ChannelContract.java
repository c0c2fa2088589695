package io.h2h.fileadapter;

import static io.h2h.fileadapter.TestNode.namesIn;
import static io.h2h.fileadapter.TestNode.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.GatewayException;
import io.h2h.api.report.ReportFile;
import io.h2h.fileadapter.TestHost.Received;
import io.h2h.host.channel.CompletenessCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What holds for every type of polled channel. */
abstract class ChannelContract extends PairingContract {
    private static final FileTime YESTERDAY = FileTime.from(Instant.now().minus(Duration.ofDays(1)));

    @Test
    void takesAWholeFileAtOnceAndRemovesItOnlyAfterTheCommit() throws IOException {
        upload("pay.xml.pgp", "<pay>");
        host.afterCommit =
                () -> assertThat(namesIn(inbox)).singleElement().asString().endsWith(".h2h-claim");

        assertThat(poll()).hasSize(1);

        assertThat(host.received()).containsExactly(new Received("pay.xml.pgp", "<pay>"));
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void leavesTemporaryNamesDotFilesFoldersAndLinks() throws IOException {
        for (String name : List.of("a.part", "b.TMP", "c.filepart", ".d")) {
            upload(name, "<pay>");
        }
        Files.writeString(Files.createDirectory(inbox.resolve("folder")).resolve("inner"), "<pay>");
        Files.createSymbolicLink(inbox.resolve("link"), Files.writeString(root.resolve("elsewhere"), "<pay>"));

        pollAcross(GRACE);

        assertThat(host.received()).isEmpty();
        assertThat(namesIn(inbox)).hasSize(6);
    }

    @Test
    void halfAFileDatedYesterdayThatStallsIsTakenOnceAndWhole() throws IOException {
        Path file = Files.setLastModifiedTime(upload("pay", "<first half, "), YESTERDAY);
        for (int i = 0; i < 3; i++) {
            poll();
            node.pass(Duration.ofMinutes(1));
        }
        assertThat(namesIn(inbox)).containsExactly("pay");
        assertThat(node.judged).as("an unchanged file is read once").hasValue(1);

        Files.setLastModifiedTime(Files.writeString(file, "second half>", APPEND), YESTERDAY);
        poll();

        assertThat(host.received()).containsExactly(new Received("pay", "<first half, second half>"));
    }

    @Test
    void aFileThatGrowsForLongerThanItsWaitIsTakenAfterItStops() throws IOException {
        Path file = upload("pay.csv", "x");
        for (int i = 0; i < 4; i++) {
            poll();
            node.pass(GRACE);
            Files.setLastModifiedTime(Files.writeString(file, "x", APPEND), YESTERDAY);
        }
        pollAcross(Duration.ofSeconds(29));
        assertThat(host.received()).isEmpty();

        pollAcross(Duration.ofSeconds(1));

        assertThat(host.received()).containsExactly(new Received("pay.csv", "xxxxx"));
    }

    @Test
    void cutShortAndEmptyFilesAreHandedInAfterTheGracePeriod() throws IOException {
        upload("cut", "<pa");
        upload("empty", "");
        pollAcross(GRACE.minusSeconds(1));
        assertThat(host.received()).isEmpty();

        pollAcross(Duration.ofSeconds(1));

        assertThat(host.received()).containsExactly(new Received("cut", "<pa"), new Received("empty", ""));
    }

    @Test
    void withNoCheckAFileWaitsForTheGracePeriodOrForTheCheck() throws IOException {
        CompletenessCheck check = node.channels.completenessCheck;
        node.channels.completenessCheck = null;
        upload("early", "<1>");
        pollAcross(GRACE.minusSeconds(1));
        assertThat(host.received()).isEmpty();
        upload("late", "<2>");
        pollAcross(Duration.ofSeconds(1));
        assertThat(host.received()).extracting(Received::name).containsExactly("early");

        node.channels.completenessCheck = check;
        poll();

        assertThat(host.received()).extracting(Received::name).containsExactly("early", "late");
    }

    @Test
    void aFileThatBreaksTheCheckStillGetsHandedIn() throws IOException {
        node.channels.completenessCheck = content -> {
            throw new IllegalStateException("confused");
        };
        upload("pay", "<pay>");

        pollAcross(GRACE);

        assertThat(host.received()).hasSize(1);
    }

    @Test
    void anotherNodeResumesALeftClaimUnderTheSameClaimAndName() throws IOException {
        for (String name : List.of("pay", "n".repeat(255), "a*b?[c] \"d\".x", "back\\slash", "two\nlines", "${x}:y")) {
            upload(name, "<pay>");
            host.afterCommit = () -> {
                throw new IOException("the database went away");
            };
            assertThatThrownBy(this::poll).hasMessageContaining("the database went away");
            assertThat(inbox).isNotEmptyDirectory();
        }
        List<Received> committed = host.received();

        try (TestNode other = new TestNode(host)) {
            other.channels.poll(channel);
        }

        assertThat(host.received()).isEqualTo(committed).hasSize(6);
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void anyNameReachesReceptionUnchanged() throws IOException {
        List<String> names = List.of("n".repeat(255), "*", "a*b?[c] \"d\".x", "back\\slash", "two\nlines", "${x}:y");
        for (String name : names) {
            upload(name, "<" + name + ">");
        }

        poll();

        assertThat(host.received())
                .containsExactlyInAnyOrderElementsOf(names.stream()
                        .map(name -> new Received(name, "<" + name + ">"))
                        .toList());
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aNoteThatHasNoClaimIsClearedAway() throws IOException {
        upload("0".repeat(32) + ".h2h-name", "a long name");

        pollAcross(GRACE);

        assertThat(host.received()).isEmpty();
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aFileThatFailsHoldsUpNoOther() throws IOException {
        upload("a", "<a>");
        upload("b", "<b>");
        host.afterCommit = () -> {
            throw new IOException("no");
        };

        assertThatThrownBy(this::poll).hasMessageContaining("cannot take 'a'");

        assertThat(namesIn(inbox)).singleElement().asString().startsWith("a.");
        assertThat(host.received()).hasSize(2);
    }

    @Test
    void whatAWriterAddsAfterTheClaimIsNotLost() throws IOException {
        try (OutputStream writer = Files.newOutputStream(inbox.resolve("pay"))) {
            writer.write("<first, ".getBytes(UTF_8));
            host.afterCommit = () -> writer.write("second>".getBytes(UTF_8));
            pollAcross(GRACE);
        }

        poll();

        assertThat(host.received()).extracting(Received::content).containsExactly("<first, ", "<first, second>");
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aFileReplacedBetweenJudgingAndClaimingIsJudgedAgain() throws IOException {
        upload("pay", "<old>");
        CompletenessCheck check = node.channels.completenessCheck;
        node.channels.completenessCheck = content -> {
            node.channels.completenessCheck = check;
            CompletenessCheck.Verdict verdict = check.judge(content);
            upload("pay", "<new and unfinished");
            return verdict;
        };

        poll();

        assertThat(host.received()).isEmpty();
        assertThat(inbox.resolve(namesIn(inbox).get(0))).hasContent("<new and unfinished");
    }

    @Test
    void twoNodesTakeEachContentOfOneNameOnce() throws IOException {
        List<Received> sent = new ArrayList<>();
        AtomicBoolean sending = new AtomicBoolean(true);
        try (TestNode other = new TestNode(host)) {
            List<CompletableFuture<Void>> pollers = List.of(node, other).stream()
                    .map(each -> CompletableFuture.runAsync(
                            () -> {
                                while (sending.get()) {
                                    each.channels.poll(channel);
                                }
                            },
                            task -> new Thread(task).start()))
                    .toList();
            try {
                for (int i = 10; i < 30; i++) {
                    sent.add(new Received("pay", "<" + i + ">"));
                    Path part = Files.setLastModifiedTime(upload("pay.part", "<" + i + ">"), YESTERDAY);
                    Files.move(part, inbox.resolve("pay"), StandardCopyOption.ATOMIC_MOVE);
                    TestNode.await().until(() -> Files.notExists(inbox.resolve("pay")));
                }
                TestNode.await().until(() -> namesIn(inbox).isEmpty());
            } finally {
                sending.set(false);
                pollers.forEach(CompletableFuture::join);
            }
        }

        assertThat(host.received()).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void aMissingInboxIsNamed() throws IOException {
        Files.delete(inbox);

        assertThatThrownBy(this::poll).hasMessageStartingWith("FILE_010").hasMessageEndingWith("/in does not exist.");
    }

    @Test
    void twoReportsOfTheSameSecondBothArriveAndNoneIsReplaced() throws IOException {
        CompletableFuture<Void> first = CompletableFuture.runAsync(() -> deliver(report("pay.1.final", "one")));
        deliver(report("pay.2.final", "two"));
        first.join();

        assertThatThrownBy(() -> deliver(report("pay.1.final", "uno")))
                .hasMessageContaining("another file of that name");

        assertThat(namesIn(outbox)).containsExactly("pay.1.final", "pay.2.final");
        assertThat(outbox.resolve("pay.1.final")).hasContent("one");
        assertThat(outbox.resolve("pay.2.final")).hasContent("two");
    }

    @Test
    void aDeliveryThatFailsShowsNothingAndItsRepeatsLeaveOneCopy() throws IOException {
        String name = "r*".repeat(127);
        assertThatThrownBy(() -> deliver(new ReportFile(name, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("the database went away");
                })))
                .isInstanceOf(GatewayException.class);
        assertThat(namesIn(outbox)).doesNotContain(name);

        deliver(report(name, "report"));
        deliver(report(name, "report"));

        assertThat(namesIn(outbox)).containsExactly(name);
        assertThat(outbox.resolve(name)).hasContent("report");
    }

    @Test
    void aReportNeverLeavesTheOutbox() throws IOException {
        for (String name : List.of("../up", root + "/absolute", "..\\up", "..", ".", "", "nul\0")) {
            assertThatThrownBy(() -> deliver(report(name, "report"))).hasMessageContaining("not a plain file name");
        }
        Path outside = Files.writeString(root.resolve("outside"), "untouched");
        Files.createSymbolicLink(outbox.resolve("linked"), outside);

        deliver(report("linked", "report"));

        assertThat(outside).hasContent("untouched");
        assertThat(namesIn(root)).containsExactly("in", "out", "outside");
    }

    private void deliver(ReportFile report) {
        node.channels.deliver(channel, report);
    }
}
