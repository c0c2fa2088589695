package io.h2h.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.h2h.host.container.ContextLoader;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.resource.LoadableResource;
import org.jspecify.annotations.Nullable;

/** Runs Flyway on scripts that are named, since it cannot scan a bundle for them. */
final class Migrations {
    private Migrations() {}

    /** Whether there is nothing to do, as at most starts. Asking Flyway would take a second of them. */
    static boolean areApplied(Transaction tx, String owner, List<String> names) {
        return tx.first(
                                "SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?",
                                row -> true,
                                tableOf(owner))
                        .isPresent()
                && tx.list("SELECT script FROM " + tableOf(owner) + " WHERE success", row -> row.getString(1))
                        .containsAll(names);
    }

    // One at a time: Flyway keeps static state, and bundles start in parallel.
    static synchronized void apply(DataSource source, String owner, Class<?> anchor, List<String> names) {
        List<LoadableResource> scripts = names.stream()
                .<LoadableResource>map(name -> new Script(anchor, name))
                .toList();
        ContextLoader.of(
                Flyway.class,
                () -> Flyway.configure()
                        .dataSource(source)
                        .table(tableOf(owner))
                        .baselineOnMigrate(true)
                        .baselineVersion("0")
                        .placeholderReplacement(false)
                        .resourceProvider(new Scripts(scripts))
                        .javaMigrationClassProvider(List::of)
                        .load()
                        .migrate());
    }

    private static String tableOf(String owner) {
        return "migration_" + owner;
    }

    private record Scripts(List<LoadableResource> all) implements ResourceProvider {
        @Override
        public @Nullable LoadableResource getResource(String name) {
            return null;
        }

        @Override
        public Collection<LoadableResource> getResources(String prefix, String[] suffixes) {
            return prefix.equals("V") ? all : List.of();
        }
    }

    private static final class Script extends LoadableResource {
        private final Class<?> anchor;
        private final String name;

        Script(Class<?> anchor, String name) {
            this.anchor = anchor;
            this.name = name;
        }

        @Override
        public Reader read() {
            return new InputStreamReader(requireNonNull(anchor.getResourceAsStream(name), name), UTF_8);
        }

        @Override
        public String getAbsolutePath() {
            return name;
        }

        @Override
        public String getAbsolutePathOnDisk() {
            return name;
        }

        @Override
        public String getFilename() {
            return name;
        }

        @Override
        public String getRelativePath() {
            return name;
        }
    }
}
