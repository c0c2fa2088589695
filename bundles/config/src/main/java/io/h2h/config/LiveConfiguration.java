package io.h2h.config;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.background.Chore;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Definitions;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Database database;
    private final String environment;
    private final Cache<Long, IntegrationProfile> profiles =
            CacheBuilder.newBuilder().maximumSize(MAX_CACHED_PROFILES).build();
    private final Map<String, CompiledSchema> schemas = new ConcurrentHashMap<>();
    private final Chore watcher;

    private volatile Snapshot snapshot = Snapshot.EMPTY;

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
        watcher = new Chore(
                "h2h-config", "Looking for changes of the configuration", LOOK_EVERY, LOOK_EVERY, this::refresh);
    }

    @Deactivate
    @Override
    public void close() {
        watcher.close();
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
            Snapshot next;
            try (Transaction tx = database.snapshot()) {
                next = snapshot.next(tx);
            }
            next.partners()
                    .forEach(partner -> partner.profiles().forEach(profile -> profiles.put(profile.id(), profile)));
            snapshot = next;
        }
        return snapshot;
    }

    /** After a change has been committed, which must not then look as if it had failed. */
    void refreshIfPossible() {
        try {
            refresh();
        } catch (RuntimeException e) {
            LOG.debug("The last configuration stays in force until the watcher can read the new one", e);
        }
    }
}
