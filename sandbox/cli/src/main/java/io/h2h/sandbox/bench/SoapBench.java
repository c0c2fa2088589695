package io.h2h.sandbox.bench;

import io.h2h.sandbox.partner.SoapClient;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The scenario of SOAP: single payments on many connections, then as many in one file. Each is run once to warm up. */
public record SoapBench(int count, int connections) {
    private static final Duration FILE_LIMIT = Duration.ofMinutes(30);

    public record Result(
            String channel,
            int count,
            int connections,
            long singlesPerSecond,
            double p50Millis,
            double p99Millis,
            double fileSeconds) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "soap %,d: %,d single payments/s on %d connections, p50 %.1f ms, p99 %.1f ms; one file in %.3f s; postings checked",
                    count,
                    singlesPerSecond,
                    connections,
                    p50Millis,
                    p99Millis,
                    fileSeconds);
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            SoapRig rig = new SoapRig(sandbox, partner, setup);
            setup.progress().accept("Warm-up: " + measure(rig).sentence());
            return measure(rig);
        });
    }

    private Result measure(SoapRig rig) throws IOException {
        List<PaymentOrder> payments = new ArrayList<>();
        rig.payments(count).forEach(payments::add);
        long start = System.nanoTime();
        long[] nanos = sendEach(rig.client, payments);
        long perSecond = Math.round(count * 1e9 / (System.nanoTime() - start));
        Arrays.sort(nanos);
        double fileSeconds = timeFile(rig);
        rig.expectEachPostedOnce();
        return new Result(
                "soap",
                count,
                connections,
                perSecond,
                SoapRig.percentile(nanos, 50),
                SoapRig.percentile(nanos, 99),
                fileSeconds);
    }

    private long[] sendEach(SoapClient client, List<PaymentOrder> payments) {
        long[] nanos = new long[count];
        ExecutorService senders = Executors.newFixedThreadPool(connections);
        try {
            IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> nanos[i] = send(client, payments.get(i)), senders))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            senders.shutdownNow();
        }
        return nanos;
    }

    private static long send(SoapClient client, PaymentOrder payment) {
        long start = System.nanoTime();
        SoapClient.Reply reply = client.submitPayment(payment.reference(), payment);
        if (!reply.text("status").equals("ACSP")) {
            throw new IllegalStateException("FAILED: " + reply);
        }
        return System.nanoTime() - start;
    }

    private double timeFile(SoapRig rig) throws IOException {
        Path sealed = rig.sealedFile(count);
        long start = System.nanoTime();
        String id = rig.submit(sealed);
        SoapClient.Reply status;
        do {
            Waiting.pause(20);
            status = rig.client.ask("GetFileStatus", "fileId", id);
        } while (List.of("RCVD", "PDNG").contains(status.text("status"))
                && System.nanoTime() - start < FILE_LIMIT.toNanos());
        SoapRig.expect(status.text("status").equals("ACSP"), status);
        return (System.nanoTime() - start) / 1e9;
    }
}
