package io.h2h.sandbox.traffic;

import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Collectors;

/** The partner at one channel: it writes, seals and sends files, one at a time, and remembers them. */
public final class Sender {
    private static final int RETRY_PAUSE_MS = 500;

    private final Channel channel;
    private final Partner partner;
    private final Path workFolder;
    private final Duration patience;
    private final Breaches breaches;
    private final ConcurrentLinkedDeque<SentFile> sent = new ConcurrentLinkedDeque<>();
    private int files;

    /** A failed upload is tried again until patience runs out; then it is a breach. */
    public Sender(Channel channel, Partner partner, Path workFolder, Duration patience, Breaches breaches) {
        this.channel = channel;
        this.partner = partner;
        this.workFolder = workFolder;
        this.patience = patience;
        this.breaches = breaches;
    }

    /** Under a new name each time. */
    public void send(PaymentFile format, GeneratedPayments payments) {
        String stem = channel.name() + "-" + ++files;
        Path plain = workFolder.resolve(stem);
        Path sealed = workFolder.resolve(stem + ".pgp");
        try {
            format.write(plain, "MSG-" + payments.tag(), payments);
            partner.seal(plain, sealed, "--compress-level", "1");
            Files.delete(plain);
            sent.add(handOver(sealed, new SentFile(stem, format, payments, Instant.now(), 1)));
        } catch (IOException e) {
            breaches.add(stem + " could not be sent at " + Instant.now() + ": " + e.getMessage());
        }
    }

    public List<SentFile> sent() {
        return List.copyOf(sent);
    }

    /** The newest file, if its sending began after that moment and has ended. */
    public Optional<SentFile> sentAfter(Instant moment) {
        return Optional.ofNullable(sent.peekLast()).filter(file -> file.sentAt().isAfter(moment));
    }

    /** The reports, once each file has its final one or the time is up. */
    public List<Path> awaitReports(Duration limit) throws IOException {
        Waiting.within(limit, this::isAnswered);
        return channel.collectReports();
    }

    private boolean isAnswered() throws IOException {
        Set<String> answered = channel.reportNames().stream()
                .flatMap(name -> ReportName.parse(name).stream())
                .filter(report -> report.kind().equals(ReportName.FINAL))
                .map(ReportName::stem)
                .collect(Collectors.toSet());
        return sent.stream().map(SentFile::stem).allMatch(answered::contains);
    }

    private SentFile handOver(Path sealed, SentFile file) throws IOException {
        for (int attempts = 1; ; attempts++) {
            try {
                channel.send(sealed, file.name());
                return new SentFile(file.stem(), file.format(), file.payments(), file.sentAt(), attempts);
            } catch (IOException e) {
                if (e instanceof InterruptedIOException
                        || !Instant.now().isBefore(file.sentAt().plus(patience))) {
                    throw e;
                }
                Waiting.pause(RETRY_PAUSE_MS);
            }
        }
    }
}
