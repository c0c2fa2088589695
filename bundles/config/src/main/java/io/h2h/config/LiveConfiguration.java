package io.h2h.config;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Definitions;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.store.Database;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the stored configuration from memory, and follows the changes that any node makes. */
@Component(
        immediate = true,
        service = {ConfigResolver.class, Definitions.class, LiveConfiguration.class})
public final class LiveConfiguration implements ConfigResolver, Definitions, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveConfiguration.class);
    private static final int MAX_CACHED_PROFILES = 10_000;
    private static final int STOP_WAIT_SECONDS = 5;

    private final Database database;
    private final String environment;
    private final Cache<Long, IntegrationProfile> profiles =
            CacheBuilder.newBuilder().maximumSize(MAX_CACHED_PROFILES).build();
    private final Map<String, CompiledSchema> schemas = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watcher;
    private final Future<?> watching;

    private volatile Snapshot snapshot = Snapshot.EMPTY;
    private boolean stale;

    @Activate
    public LiveConfiguration(@Reference Database database) {
        this(database, System.getProperty("h2h.environment", "production"));
    }

    LiveConfiguration(Database database, String environment) {
        this.database = database;
        this.environment = environment;
        database.migrate(
                "config",
                LiveConfiguration.class,
                "V1__configuration.sql",
                "V2__single_payments.sql",
                "V3__definitions.sql",
                "V4__drafts.sql");
        Database.patiently(this::refresh);
        watcher = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                .setNameFormat("h2h-config")
                .setDaemon(true)
                .build());
        watching = watcher.scheduleWithFixedDelay(this::refreshIfPossible, 1, 1, TimeUnit.SECONDS);
    }

    @Deactivate
    @Override
    public void close() {
        watching.cancel(true);
        watcher.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(watcher, STOP_WAIT_SECONDS, TimeUnit.SECONDS)) {
            LOG.warn("The configuration's watcher still waits for the database; it ends when that call does");
        }
    }

    @Override
    public Optional<Bank> bank() {
        return snapshot.bank();
    }

    @Override
    public List<Partner> partners() {
        return snapshot.partners();
    }

    @Override
    public Optional<Partner> partner(String partnerId) {
        return snapshot.partner(partnerId);
    }

    @Override
    public List<ChannelConfig> channels(String type) {
        return snapshot.channels().getOrDefault(type, List.of());
    }

    @Override
    public Optional<IntegrationProfile> currentProfile(String partnerId, String messageType) {
        return partner(partnerId)
                .flatMap(partner -> profileOf(partner, new ProfileKey(messageType, environment))
                        .or(() -> profileOf(partner, new ProfileKey(messageType, IntegrationProfile.ANY_ENVIRONMENT))));
    }

    private static Optional<IntegrationProfile> profileOf(Partner partner, ProfileKey key) {
        return partner.profiles().stream()
                .filter(profile -> ProfileKey.of(profile).equals(key))
                .findFirst();
    }

    @Override
    public IntegrationProfile profile(long id) {
        IntegrationProfile profile = profiles.getIfPresent(id);
        if (profile == null) {
            profile = database.call(tx -> ProfileRows.version(tx, id))
                    .orElseThrow(() -> new GatewayException(ErrorCode.SYS_003, "There is no profile " + id + "."));
            profiles.put(id, profile);
        }
        return profile;
    }

    @Override
    public List<Definition> current(Definition.Kind kind) {
        return snapshot.catalogue().current().values().stream()
                .filter(definition -> definition.kind() == kind)
                .toList();
    }

    @Override
    public Set<String> everNamed(Definition.Kind kind) {
        return snapshot.catalogue().newest().keySet().stream()
                .filter(name -> name.kind() == kind)
                .map(Definition.Name::name)
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public Optional<Definition> version(Definition.Kind kind, String name, int version) {
        return database.call(tx -> DefinitionRows.version(tx, kind, name, version));
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        String digest = snapshot.schemaDigests().get(namespace);
        if (digest == null) {
            return Optional.empty();
        }
        return Optional.ofNullable(schemas.compute(
                        namespace,
                        (key, known) -> known != null && known.sha256().equals(digest) ? known : load(key)))
                .map(CompiledSchema::schema);
    }

    private @Nullable CompiledSchema load(String namespace) {
        return database.call(tx -> SchemaRows.read(tx, namespace))
                .map(CompiledSchema::of)
                .orElse(null);
    }

    /** Saves compiling a schema again that this node has just installed. */
    void remember(CompiledSchema schema) {
        schemas.merge(
                schema.namespace(), schema, (known, fresh) -> known.sha256().equals(fresh.sha256()) ? known : fresh);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** One at a time, so that an older snapshot never replaces a newer one. */
    synchronized Snapshot refresh() {
        if (!database.call(ChangeLog::newestStamp).equals(snapshot.stamp())) {
            Snapshot next = database.call(tx -> {
                tx.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
                return snapshot.next(tx);
            });
            next.partners()
                    .forEach(partner -> partner.profiles().forEach(profile -> profiles.put(profile.id(), profile)));
            snapshot = next;
        }
        return snapshot;
    }

    /** Keeps the last snapshot when the database cannot be read, and says so once. */
    synchronized void refreshIfPossible() {
        try {
            refresh();
            if (stale) {
                LOG.info("The configuration can be read again");
            }
            stale = false;
        } catch (RuntimeException e) {
            if (!stale && !watcher.isShutdown()) {
                LOG.warn("The configuration cannot be read, so the last one stays in force: {}", e.toString());
            }
            stale = true;
        }
    }
}
