package io.h2h.sandbox.chaos;

import io.h2h.sandbox.Node;
import io.h2h.sandbox.SimulatedCore;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.sandbox.swap.Release;
import io.h2h.sandbox.swap.Swap;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Causes one fault, lets it last, and mends it. Faults on different targets may be under way at once. */
final class Saboteur {
    private static final List<String> SWAPPED = List.of(
            "h2h-finacle-wrapper",
            "h2h-mailbox",
            "h2h-file-adapter",
            "h2h-ack-nack",
            "h2h-security",
            "h2h-transform",
            "h2h-validation");
    private static final int MOST_DROPS = 40;
    private static final Duration DROP_LIMIT = Duration.ofSeconds(8);
    private static final int SLOW_FROM_MS = 200;
    private static final int SLOW_SPREAD_MS = 600;

    private final Stage stage;
    private final SimulatedCore core;
    private final LocalPostgres postgres;
    private final int usualLatencyMs;
    private final Iterator<Swap> swaps;

    Saboteur(Stage stage, ChaosPlan plan) throws IOException {
        this.stage = stage;
        core = stage.sandbox().simulator();
        postgres = stage.sandbox().postgres();
        usualLatencyMs = plan.usualLatencyMs();
        List<Release> shipped = new ArrayList<>();
        for (String name : SWAPPED) {
            shipped.add(Release.shipped(stage.distribution(), name));
        }
        long pairs = plan.strikes().stream()
                .filter(strike -> strike.fault() == Fault.BUNDLE_SWAP)
                .count();
        swaps = Swap.inTurn(shipped, (int) pairs, stage.folder()).iterator();
        behave(Map.of());
    }

    /** Returns when the target serves again. */
    void strike(ChaosPlan.Strike strike) throws IOException {
        Outage outage = outage(strike);
        outage.cause().run();
        Waiting.pause(strike.lengthMs());
        outage.mend().run();
    }

    private record Outage(Waiting.Task cause, Waiting.Task mend) {}

    private Outage outage(ChaosPlan.Strike strike) {
        Node node = stage.sandbox().nodes().get(strike.node());
        int drops = 1 + strike.dice() % MOST_DROPS;
        return switch (strike.fault()) {
            case NODE_KILLED -> restart(node, node.daemon()::kill);
            case NODE_RESTARTED -> restart(node, node.daemon()::stop);
            case NODE_FROZEN_BRIEFLY, NODE_FROZEN_PAST_LEASE -> new Outage(node.daemon()::freeze, node.daemon()::thaw);
            case POSTGRES_CRASHED -> new Outage(postgres::crash, postgres::start);
            case POSTGRES_RESTARTED -> new Outage(postgres::stop, postgres::start);
            case SFTP_RESTART -> new Outage(stage.sftpServer()::close, stage.sftpServer()::restart);
            case KAFKA_RESTART ->
                new Outage(stage.kafka().orElseThrow()::kill, stage.kafka().orElseThrow()::start);
            case BUNDLE_SWAP ->
                new Outage(() -> swaps.next().perform(node), () -> swaps.next().perform(node));
            case CORE_DOWN -> new Outage(core.daemon()::kill, this::startCore);
            case CORE_SLOW -> misbehaviour(Map.of("latencyMs", SLOW_FROM_MS + strike.dice() % SLOW_SPREAD_MS));
            case CORE_DROPS_BEFORE_POSTING -> drops("dropBeforePosting", drops);
            case CORE_DROPS_AFTER_POSTING -> drops("dropAfterPosting", drops);
            case CORE_ANSWERS_503 -> deadBehindAProxy();
            case CORE_ANSWERS_9999 -> misbehaviour(Map.of("reject", systemErrors()));
        };
    }

    private static Outage restart(Node node, Waiting.Task end) {
        return new Outage(
                () -> {
                    node.daemon().requireRunning();
                    end.run();
                },
                () -> {
                    node.launch();
                    node.awaitConsole();
                });
    }

    private Outage deadBehindAProxy() {
        List<FailingFront> fronts = new ArrayList<>();
        return new Outage(
                () -> {
                    core.daemon().kill();
                    fronts.add(FailingFront.inPlaceOf(core));
                },
                () -> {
                    fronts.forEach(FailingFront::close);
                    startCore();
                });
    }

    /** Lasts until a request has met it, if one comes in time. */
    private Outage drops(String kind, int count) {
        return new Outage(() -> behave(Map.of(kind, count)), () -> {
            Waiting.within(DROP_LIMIT, () -> core.behaviour().path(kind).asInt() < count);
            behave(Map.of());
        });
    }

    private Outage misbehaviour(Map<String, ?> how) {
        return new Outage(() -> behave(how), () -> behave(Map.of()));
    }

    /** 9999 says nothing of whether money moved. */
    private static Map<String, String> systemErrors() {
        return SandboxBank.DEBIT_ACCOUNTS.stream().collect(Collectors.toMap(SandboxBank::accountId, account -> "9999"));
    }

    private void startCore() throws IOException {
        core.start(stage.distribution());
        behave(Map.of());
    }

    private void behave(Map<String, ?> unusual) throws IOException {
        Map<String, Object> behaviour = new HashMap<>(unusual);
        behaviour.putIfAbsent("latencyMs", usualLatencyMs);
        core.behave(behaviour);
    }
}
