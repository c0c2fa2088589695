package io.h2h.sandbox.traffic;

import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Waiting;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Writes, seals and sends files on one channel, at a steady pace, without waiting for their answers. */
public final class Flow implements Closeable {
    private static final double BAD_PERCENT = 5;

    private final Channel channel;
    private final Pace pace;
    private final Partner partner;
    private final Path workFolder;
    private final Random random;
    private final Breaches breaches;
    private final ConcurrentLinkedDeque<SentFile> sent = new ConcurrentLinkedDeque<>();
    private final CompletableFuture<Void> sender;
    private volatile boolean stopping;

    /**
     * How often files go, and how many payments they have.
     *
     * @param smallUpTo the most payments in a small file
     * @param largeEvery one in so many files has {@code largeCount} payments instead
     */
    public record Pace(Duration interval, int smallUpTo, int largeEvery, int largeCount) {}

    /** Starts at once. A file that cannot be sent is a breach, and is not tried again. */
    public Flow(Channel channel, Pace pace, long seed, Partner partner, Path workFolder, Breaches breaches) {
        this.channel = channel;
        this.pace = pace;
        this.partner = partner;
        this.workFolder = workFolder;
        this.breaches = breaches;
        random = new Random(seed);
        sender = CompletableFuture.runAsync(this::sendUntilStopped, work -> new Thread(work, channel.name()).start());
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
        Waiting.within(limit, () -> {
            Set<String> answered = channel.reportNames().stream()
                    .flatMap(name -> ReportName.parse(name).stream())
                    .filter(report -> report.kind().equals(ReportName.FINAL))
                    .map(ReportName::stem)
                    .collect(Collectors.toSet());
            return sent.stream().map(SentFile::stem).allMatch(answered::contains);
        });
        return channel.collectReports();
    }

    /** Lets the file in hand go, and sends no more. */
    @Override
    public void close() {
        stopping = true;
        sender.join();
    }

    private void sendUntilStopped() {
        for (int number = 1; !stopping; number++) {
            long start = System.nanoTime();
            String stem = channel.name() + "-" + number;
            try {
                send(stem, number % pace.largeEvery() == 0 ? pace.largeCount() : 1 + random.nextInt(pace.smallUpTo()));
            } catch (IOException e) {
                breaches.add(stem + " could not be sent at " + Instant.now() + ": " + e.getMessage());
            }
            LockSupport.parkNanos(pace.interval().toNanos() - (System.nanoTime() - start));
        }
    }

    private void send(String stem, int count) throws IOException {
        PaymentFile format = random.nextBoolean() ? PaymentFile.PAIN001 : PaymentFile.CSV;
        GeneratedPayments payments = new GeneratedPayments(
                random.nextLong(), count, BAD_PERCENT, GeneratedPayments.References.ASCENDING, SandboxBank.today());
        Path plain = workFolder.resolve(stem);
        Path sealed = workFolder.resolve(stem + ".pgp");
        format.write(plain, "MSG-" + payments.tag(), payments);
        partner.seal(plain, sealed);
        Files.delete(plain);
        SentFile file = new SentFile(stem, format, payments, Instant.now());
        channel.send(sealed, file.name());
        sent.add(file);
    }
}
