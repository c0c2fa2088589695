package io.h2h.sandbox.chaos;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that a seed decides. Each round sends some files and then starts a fault, so that faults meet work under way.
 *
 * @param files for each round
 */
public record ChaosPlan(long seed, List<Strike> strikes, List<List<Dispatch>> files, int payments) {
    static final int CHANNELS = 3;

    private static final int MAX_FAULTS = 10_000;
    private static final int MAX_PAYMENTS = 10_000_000;
    private static final int PART = 10_000;
    private static final int SMALL_UP_TO = 20;
    private static final int ONE_IN_SENT_TWICE = 8;
    private static final double BAD_PERCENT = 2;
    private static final double OWN_BANK_PERCENT = 30;
    private static final int SHORTEST_ROUND_MS = 1500;
    private static final int PAYMENTS_PER_SECOND = 2500;
    private static final int ROUNDS_AHEAD = 15;
    private static final int CORE_CONNECTIONS = 64;
    private static final int LONGEST_USUAL_LATENCY_MS = 100;

    /**
     * One fault.
     *
     * @param node from 0, if it strikes one
     * @param dice for whatever else is left to chance
     */
    public record Strike(Fault fault, int node, int lengthMs, int dice) {
        /** Nothing else may strike these meanwhile. An operator's swap needs the database. */
        Set<String> targets() {
            String own = fault.target() == Fault.Target.NODE
                    ? "node" + (node + 1)
                    : fault.target().name();
            return fault == Fault.BUNDLE_SWAP ? Set.of(own, Fault.Target.POSTGRES.name()) : Set.of(own);
        }

        String describe() {
            return fault.label() + (fault.target() == Fault.Target.NODE ? " (node" + (node + 1) + ")" : "") + ", "
                    + lengthMs + " ms";
        }
    }

    /** One file to send. */
    public record Dispatch(int channel, PaymentFile format, GeneratedPayments payments) {}

    public static ChaosPlan draw(long seed, Set<Fault> kinds, int faults, int payments) {
        if (faults < 1 || faults > MAX_FAULTS || payments < 1 || payments > MAX_PAYMENTS) {
            throw new IllegalArgumentException(
                    "--faults must be from 1 to " + MAX_FAULTS + ", and --payments from 1 to " + MAX_PAYMENTS);
        }
        Random random = new Random(seed);
        return new ChaosPlan(seed, drawStrikes(kinds, faults, random), drawFiles(faults, payments, random), payments);
    }

    int roundMs() {
        return (int) Math.max(SHORTEST_ROUND_MS, 1000L * payments / PAYMENTS_PER_SECOND / strikes.size());
    }

    /** Faults wait for this, or on a slow machine they would be over before most payments were posted. */
    long postingsDueBefore(int round) {
        int settledRounds = Math.max(0, round - ROUNDS_AHEAD);
        long sent = files.subList(0, settledRounds).stream()
                .flatMap(List::stream)
                .map(Dispatch::payments)
                .distinct()
                .mapToLong(GeneratedPayments::count)
                .sum();
        return (long) (Math.min(sent, (long) payments * settledRounds / strikes.size()) * (1 - 2 * BAD_PERCENT / 100));
    }

    /** Slow enough that a small run, too, nearly always has postings under way: the core could do thrice the load. */
    int usualLatencyMs() {
        return (int)
                Math.min(LONGEST_USUAL_LATENCY_MS, (long) CORE_CONNECTIONS * roundMs() * strikes.size() / payments / 3);
    }

    /** Each kind once, and then by their shares. The nodes take turns. */
    private static List<Strike> drawStrikes(Set<Fault> kinds, int faults, Random random) {
        Map<Fault, Integer> counts = new EnumMap<>(Fault.class);
        Comparator<Fault> mostDue =
                Comparator.comparingDouble(kind -> counts.getOrDefault(kind, 0) / (double) kind.share());
        List<Strike> strikes = new ArrayList<>();
        int node = random.nextInt(2);
        while (strikes.size() < faults) {
            Fault kind = Collections.min(kinds, mostDue.thenComparing(Comparator.naturalOrder()));
            counts.merge(kind, 1, Integer::sum);
            node = kind.target() == Fault.Target.NODE ? 1 - node : node;
            strikes.add(new Strike(kind, node, kind.drawLengthMs(random), random.nextInt(Integer.MAX_VALUE)));
        }
        Collections.shuffle(strikes, random);
        return List.copyOf(strikes);
    }

    /** A fifth of the payments, or one file, go in files of several parts; each round has a small file and a medium one. */
    private static List<List<Dispatch>> drawFiles(int rounds, int payments, Random random) {
        List<List<Dispatch>> files =
                Stream.<List<Dispatch>>generate(ArrayList::new).limit(rounds).toList();
        int left = payments;
        while (left >= 2 * PART && payments - left < payments / 5) {
            int count = Math.min(left * 3 / 5, random.nextInt(2 * PART, 5 * PART));
            add(files.get(random.nextInt(Math.max(1, rounds * 3 / 4))), count, random);
            left -= count;
        }
        for (int round = 0; round < rounds; round++) {
            int share = left / (rounds - round);
            int count = round == rounds - 1 ? left : share / 2 + random.nextInt(share + 1);
            int small = Math.min(count, 1 + random.nextInt(SMALL_UP_TO));
            add(files.get(round), count - small, random);
            add(files.get(round), small, random);
            left -= count;
        }
        return files;
    }

    /** A second copy may take another channel, and another format, in which only its payments give it away. */
    private static void add(List<Dispatch> round, int count, Random random) {
        if (count == 0) {
            return;
        }
        GeneratedPayments payments = new GeneratedPayments(
                random.nextLong(),
                count,
                BAD_PERCENT,
                OWN_BANK_PERCENT,
                GeneratedPayments.References.ASCENDING,
                SandboxBank.today());
        for (int copies = random.nextInt(ONE_IN_SENT_TWICE) == 0 ? 2 : 1; copies > 0; copies--) {
            round.add(new Dispatch(
                    random.nextInt(CHANNELS), random.nextBoolean() ? PaymentFile.PAIN001 : PaymentFile.CSV, payments));
        }
    }
}
