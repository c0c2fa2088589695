package io.h2h.doctor;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.api.Settings;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.Doctor;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.step.CoreProviders;
import io.h2h.store.Database;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.event.Outbox;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.osgi.framework.BundleContext;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs all checks, and keeps this node's facts in the database for the others. */
@Component(immediate = true)
public final class Examination implements Doctor {
    private static final Logger LOG = LoggerFactory.getLogger(Examination.class);
    private static final long FIRST_AFTER_SECONDS = 15;
    private static final long EVERY_SECONDS = 60;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setNameFormat("h2h-doctor")
            .setDaemon(true)
            .build());
    private final Karaf karaf;
    private final Database database;
    private final ConfigResolver config;
    private final ThisNode self;
    private Map<String, String> stored = Map.of();

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // The chore logs its own failures.
    public Examination(
            BundleContext context,
            @Reference ConfigurationAdmin admin,
            @Reference Database database,
            @Reference ConfigResolver config,
            @Reference ThisNode self) {
        this.karaf = new Karaf(context, admin);
        this.database = database;
        this.config = config;
        this.self = self;
        timer.scheduleWithFixedDelay(this::describeIfChanged, FIRST_AFTER_SECONDS, EVERY_SECONDS, TimeUnit.SECONDS);
    }

    @Deactivate
    void close() {
        MoreExecutors.shutdownAndAwaitTermination(timer, Duration.ofSeconds(2));
    }

    @Override
    public List<Finding> examine() {
        Installation node = karaf.installation();
        Instant now = Instant.now();
        Map<String, Consumer<Findings>> areas = new LinkedHashMap<>();
        areas.put("mode", out -> checkMode(out, node));
        areas.put(
                "machine",
                out -> MachineChecks.check(out, node, Runtime.getRuntime().maxMemory()));
        areas.put("database", out -> checkDatabase(out, node));
        areas.put("nodes", out -> database.call(NodeFacts::read).check(out));
        areas.put(
                "listeners",
                out -> ListenerChecks.check(
                        out, node, type -> !config.channels(type).isEmpty(), now));
        areas.put("users", out -> UserChecks.check(out, node.folder("karaf.etc"), karaf.hasOtherRealm()));
        areas.put("secrets", out -> checkSecrets(out, node));
        areas.put(
                "keys",
                out -> karaf.with(
                        Keys.class,
                        "h2h-security",
                        out,
                        keys -> KeyChecks.check(
                                out,
                                keys.list(null),
                                id -> config.partner(id).map(Partner::enabled).orElse(false),
                                now)));
        areas.put(
                "partners",
                out -> karaf.with(
                        Operations.class,
                        "h2h-camel-core",
                        out,
                        host -> PartnerChecks.check(out, config, host.steps())));
        areas.put("core", this::checkCore);
        areas.put("clearing", this::checkClearing);
        List<Finding> findings = new ArrayList<>();
        areas.forEach((area, checks) -> findings.addAll(Findings.of(area, checks)));
        return findings;
    }

    private void checkMode(Findings out, Installation node) {
        if (node.flag("h2h.sandbox")) {
            out.fail(
                    "This node is a sandbox: it pays other banks without telling clearing.",
                    "Remove h2h.sandbox from etc/system.properties.");
        }
        if (!FourEyes.required()) {
            out.warn(
                    "One person alone can change the configuration.",
                    "Remove h2h.fourEyes and h2h.sandbox from etc/system.properties.");
        }
        List<String> stopped = karaf.stoppedBundles();
        if (!stopped.isEmpty()) {
            out.warn(
                    "These bundles do not run: " + Findings.some(stopped) + ".",
                    "Start or uninstall them; bundle:diag says why.");
        }
        out.otherwiseOk("This is no sandbox, changes need two people, and all bundles run.");
    }

    private void checkDatabase(Findings out, Installation node) {
        // Asked first, since a migration would wait minutes for a database that is down.
        Settings server = database.call(DatabaseChecks::read);
        DatabaseChecks.checkServer(out, server, node);
        describe(NodeFacts.of(node));
        database.run(tx -> {
            DatabaseChecks.checkConnections(out, server, NodeFacts.read(tx).pools());
            DatabaseChecks.checkClock(out, tx, Clock.systemUTC());
        });
    }

    private void checkSecrets(Findings out, Installation node) {
        SecretChecks secrets = new SecretChecks();
        node.configurations().forEach((name, settings) -> {
            if (name.startsWith("io.h2h.")) {
                secrets.collect("etc/" + name + ".cfg", "", settings.values());
            }
        });
        config.bank()
                .ifPresent(bank -> bank.pgpKeys()
                        .forEach(key ->
                                secrets.collect("the bank's keys", "", Arrays.asList(key.key(), key.passphrase()))));
        for (Partner partner : PartnerChecks.enabled(config)) {
            String place = "partner " + partner.id();
            partner.channels().stream()
                    .filter(ChannelConfig::enabled)
                    .forEach(channel ->
                            secrets.collect(place, "", channel.settings().values()));
            PartnerChecks.profiles(config, partner).stream()
                    .flatMap(profile -> profile.steps().values().stream())
                    .flatMap(List::stream)
                    .forEach(step -> secrets.collect(place, "", step.settings().values()));
        }
        database.call(EventChannelTable::read)
                .forEach(channel -> secrets.collect(
                        "event channel " + channel.name(),
                        "",
                        channel.settings().values()));
        secrets.check(out);
    }

    private void checkCore(Findings out) {
        karaf.with(CoreProviders.class, "h2h-camel-core", out, providers -> CoreChecks.check(out, config, providers));
        karaf.with(
                PostingControl.class,
                "h2h-review",
                out,
                control -> CoreChecks.checkObstacles(out, control.obstacles()));
    }

    private void checkClearing(Findings out) {
        PartnerChecks.checkClearing(out, config, database.call(Outbox::hasClearingChannel));
        if (!database.call(EventChannelTable::read).isEmpty()) {
            karaf.with(
                    EventBacklogs.class,
                    "h2h-events",
                    out,
                    events -> events.list().stream()
                            .filter(channel -> !channel.lastError().isEmpty())
                            .forEach(channel -> out.fail(
                                    "Event channel " + channel.name() + " does not deliver: " + channel.lastError(),
                                    "Mend the broker or the channel's settings; its events wait meanwhile.")));
        }
    }

    private void describeIfChanged() {
        try {
            Map<String, String> facts = NodeFacts.of(karaf.installation());
            if (!isStored(facts)) {
                describe(facts);
            }
        } catch (RuntimeException e) {
            LOG.debug("This node's facts are not stored yet", e);
        }
    }

    private synchronized boolean isStored(Map<String, String> facts) {
        return stored.equals(facts);
    }

    private synchronized void describe(Map<String, String> facts) {
        if (stored.isEmpty()) {
            database.migrate("doctor", Examination.class, "V1__node_facts.sql");
        }
        database.run(tx -> NodeFacts.store(tx, self.id(), facts));
        stored = facts;
    }
}
