package io.h2h.vault;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.host.config.Secrets;
import java.lang.reflect.InvocationTargetException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers {@code vault:} references for as long as this node has a Vault configuration. */
@Component(
        service = {},
        configurationPid = "io.h2h.vault",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class Vault {
    private static final Logger LOG = LoggerFactory.getLogger(Vault.class);
    private static final long ROUND_SECONDS = 2;

    private final VaultSession session;
    private final VaultSecrets secrets;
    private final SecretHolders holders;
    private final ScheduledExecutorService timer;
    private final Future<?> rounds;
    private Set<String> logged = Set.of();

    @Activate
    public Vault(@Reference ServiceComponentRuntime components, Map<String, Object> properties) {
        VaultSettings settings = VaultSettings.of(properties);
        session = new VaultSession(new VaultApi(settings), settings.login(), Clock.systemUTC());
        secrets = new VaultSecrets(settings, session, Clock.systemUTC());
        holders = new SecretHolders(components, secrets);
        Secrets.attach(secrets);
        timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                .setNameFormat("h2h-vault")
                .setDaemon(true)
                .build());
        rounds = timer.scheduleWithFixedDelay(this::round, 0, ROUND_SECONDS, TimeUnit.SECONDS);
    }

    @Deactivate
    void stop() {
        Secrets.detach(secrets);
        rounds.cancel(true);
        MoreExecutors.shutdownAndAwaitTermination(timer, Duration.ofSeconds(2));
    }

    private void round() {
        Set<String> failures = new HashSet<>();
        try {
            session.keepAlive();
        } catch (VaultFailure e) {
            failures.add("The node's token cannot be kept alive: " + e.getMessage() + ".");
        }
        try {
            failures.addAll(holders.restartOutdated());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        } catch (InvocationTargetException | RuntimeException e) {
            failures.add("The components that hold secrets cannot be brought up to date: " + e);
        }
        failures.stream().filter(failure -> !logged.contains(failure)).forEach(failure -> LOG.error("{}", failure));
        if (failures.isEmpty() && !logged.isEmpty()) {
            LOG.info("Vault works again");
        }
        logged = failures;
    }
}
