package io.h2h.sandbox.bench;

import io.h2h.sandbox.Json;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The scenario of single payments over REST: each connection sends its next one when it has the last one's outcome. */
public record RestPaymentsBench(int count, int connections, int runs) {
    private static final double BAD_PERCENT = 1;

    /** One timed run. */
    public record Result(int payments, int connections, long perSecond, double p50Millis, double p99Millis) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "rest-payments: %,d at %d connections, %,d/s, p50 %.1f ms, p99 %.1f ms",
                    payments,
                    connections,
                    perSecond,
                    p50Millis,
                    p99Millis);
        }
    }

    /** Returns the run with the median rate. */
    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            RestRig rig = new RestRig(sandbox, setup);
            List<Result> results = new ArrayList<>();
            for (int i = 0; i <= runs; i++) {
                Result result = time(rig, rig.payments(count, BAD_PERCENT));
                setup.progress().accept((i == 0 ? "  warm-up " : "  run ") + result.sentence());
                results.add(result);
            }
            return results.stream()
                    .skip(1)
                    .sorted(Comparator.comparingLong(Result::perSecond))
                    .toList()
                    .get((runs - 1) / 2);
        });
    }

    private Result time(RestRig rig, GeneratedPayments payments) throws IOException {
        List<byte[]> requests = new ArrayList<>();
        payments.forEach(payment -> requests.add(LeanClient.payment(rig.token(), payment)));
        byte[][] answers = new byte[count][];
        long[] nanos = new long[count];
        AtomicInteger next = new AtomicInteger();
        long start = System.nanoTime();
        onEachConnection(() -> {
            try (LeanClient client = new LeanClient(rig.port())) {
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    long sent = System.nanoTime();
                    answers[i] = client.exchange(requests.get(i));
                    nanos[i] = System.nanoTime() - sent;
                }
            }
            return true;
        });
        double seconds = (System.nanoTime() - start) / 1e9;

        int position = 0;
        for (PaymentOrder payment : payments) {
            rig.audit().expectOutcome(Json.MAPPER.readTree(answers[position++]), payment);
        }
        rig.expectPostings();
        Arrays.sort(nanos);
        return new Result(
                count,
                connections,
                Math.round(count / seconds),
                percentileMillis(nanos, 50),
                percentileMillis(nanos, 99));
    }

    private void onEachConnection(Callable<Boolean> sender) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(connections);
        try {
            for (Future<Boolean> sent : threads.invokeAll(Collections.nCopies(connections, sender))) {
                sent.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            threads.shutdownNow();
        }
    }

    private static double percentileMillis(long[] sortedNanos, int percent) {
        return sortedNanos[(int) Math.ceil(sortedNanos.length * percent / 100.0) - 1] / 1e6;
    }
}
