package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Background;
import io.h2h.itests.fixture.Channel;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PausedMailbox;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.partner.Mailbox;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.Rule;
import org.junit.Test;

public class MailboxUpgradeTest {
    private static final String SERVER_CLASS = "io.h2h.mailbox.MailboxServer";
    private static final int PAYMENTS = 120;
    private static final Duration LIMIT = Duration.ofMinutes(1);

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Mailbox mailbox = ((Channel.Pushed) gateway.mailbox()).mailbox();
    private final List<Future<?>> commands = new ArrayList<>();

    @Test
    public void anUploadFinishesOnTheOldVersionWhileTheNewOneTakesOthers() throws IOException {
        String older = console("bundle:id", "h2h-mailbox");
        Path later = gateway.copyOfShipped("h2h-mailbox", "99.0.0");
        String newer = console("bundle:install", later.toUri().toString()).replaceAll("\\D", "");
        try {
            List<Upload> uploads = new ArrayList<>();
            Upload interrupted = uploadAround(() -> {
                console("bundle:start", newer);
                beginStopping("bundle:stop", older);
                uploads.add(gateway.upload(pain001(ownBank())));
                assertThat(console("bundle:status", older)).isEqualTo("Stopping");
                assertThat(gateway.karaf().loadersOf(SERVER_CLASS)).isGreaterThan(1);
            });
            awaitCommands();
            uploads.add(gateway.upload(pain001(ownBank())));

            assertAllPaid(interrupted);
            for (Upload upload : uploads) {
                assertThat(upload.answer().statuses()).containsExactly("ACSC");
            }
        } finally {
            console("bundle:start", older);
            console("bundle:uninstall", newer);
        }
    }

    @Test
    public void anUpdateInPlaceWaitsForAnUploadAndRefusesNobodyMeanwhile() throws IOException {
        String bundle = console("bundle:id", "h2h-mailbox");
        try (Socket latecomer = new Socket()) {
            latecomer.setSoTimeout((int) LIMIT.toMillis());
            Upload interrupted = uploadAround(() -> {
                beginStopping("bundle:update", bundle);
                latecomer.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), mailbox.port()));
            });

            assertThat(latecomer.getInputStream().readNBytes(11))
                    .asString(US_ASCII)
                    .isEqualTo("SSH-2.0-H2H");
            awaitCommands();
            assertAllPaid(interrupted);
        }
        gateway.karaf().awaitLoadersOf(SERVER_CLASS, 1);
    }

    private Upload uploadAround(Waiting.Task midway) throws IOException {
        return gateway.upload(
                pain001(ownBank(PAYMENTS)),
                new PausedMailbox(mailbox, midway),
                gateway.keys().signedByPartner("--compress-algo", "none"));
    }

    private static void assertAllPaid(Upload upload) throws IOException {
        assertThat(upload.answer().verdict()).isEqualTo("ACSC");
        assertThat(upload.postings()).hasSize(PAYMENTS);
    }

    private void beginStopping(String command, String bundle) {
        commands.add(Background.run(() -> console(command, bundle)));
        Gateway.patiently().until(() -> console("bundle:status", bundle).equals("Stopping"));
    }

    private void awaitCommands() {
        assertThat(commands).allSatisfy(command -> assertThat(command).succeedsWithin(LIMIT));
    }

    private String console(String... words) throws IOException {
        return gateway.console().output(words).strip();
    }
}
