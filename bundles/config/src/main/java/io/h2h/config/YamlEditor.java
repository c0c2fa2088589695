package io.h2h.config;

import io.h2h.api.Problem;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.version.ChoiceTables;
import io.h2h.store.version.Choices;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Changes the stored configuration, one change at a time across all nodes. */
@Component(immediate = true)
public final class YamlEditor implements ConfigEditor {
    private final Database database;
    private final LiveConfiguration live;
    private final Function<Choices, Plugins> installed;
    private final PublicKeys keys;
    private final ThisNode node;

    @Activate
    public YamlEditor(
            BundleContext context,
            @Reference Database database,
            @Reference LiveConfiguration live,
            @Reference ThisNode node) {
        this(
                database,
                live,
                new Whiteboard(context)::plugins,
                new PublicKeys(new Whiteboard(context)::fingerprints),
                node);
    }

    YamlEditor(
            Database database,
            LiveConfiguration live,
            Function<Choices, Plugins> installed,
            PublicKeys keys,
            ThisNode node) {
        this.node = node;
        this.database = database;
        this.live = live;
        this.installed = installed;
        this.keys = keys;
    }

    @Override
    public List<String> apply(String yaml, String actor, boolean dryRun) {
        Plugins plugins = installed.apply(database.call(ChoiceTables::read));
        Document document = Document.read(yaml, plugins, keys);
        List<String> sentences = database.call(tx -> {
            ChangeLog.lock(tx);
            Snapshot stored = live.snapshot().next(tx);
            Conflicts.check(document, stored, keys);
            DefinitionConflicts.check(document, stored, plugins);
            Revision revision = new Revision(tx, stored, document, plugins);
            if (!dryRun) {
                revision.write(node, actor);
            }
            return revision.sentences();
        });
        live.refreshIfPossible();
        return sentences;
    }

    @Override
    public Partner draft(String yaml, String partnerId) {
        // A draft is for rehearsing, so candidates judge its settings.
        Choices withCandidates =
                new Choices(Map.of(), database.call(ChoiceTables::read).rolledBack(), Set.of());
        Plugins plugins = installed.apply(withCandidates);
        Document document = Document.read(yaml, plugins, keys);
        Snapshot stored = live.refresh();
        Conflicts.check(document, stored, keys);
        DefinitionConflicts.check(document, stored, plugins);
        return Located.values(document.partners()).stream()
                .map(Document.PartnerDraft::partner)
                .filter(partner -> partner.id().equals(partnerId))
                .findFirst()
                .map(stored.catalogue().after(document)::link)
                .orElseThrow(() ->
                        new IllegalArgumentException("The document has no partner " + Problem.quote(partnerId) + "."));
    }

    @Override
    public String export(@Nullable String partnerId) {
        Snapshot stored = live.refresh();
        if (partnerId == null) {
            Optional<List<EventChannel>> events =
                    Optional.of(database.call(EventChannelTable::read)).filter(all -> !all.isEmpty());
            return YamlWriter.write(Outline.document(
                    stored.bank(),
                    stored.partners(),
                    events,
                    stored.catalogue().current().values()));
        }
        Partner partner = stored.partner(partnerId)
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no partner " + Problem.quote(partnerId) + "."));
        return YamlWriter.write(Outline.document(Optional.empty(), List.of(partner)));
    }

    @Override
    public String installSchema(byte[] xsd, String actor) {
        CompiledSchema schema = CompiledSchema.of(xsd);
        database.run(tx -> {
            ChangeLog.lock(tx);
            if (SchemaRows.write(tx, schema, xsd)) {
                String change = "Install the schema of " + schema.namespace() + ", SHA-256 " + schema.sha256() + ".";
                ChangeLog.add(tx, node, UUID.randomUUID(), actor, List.of(change), "");
            }
        });
        live.remember(schema);
        live.refreshIfPossible();
        return schema.namespace();
    }

    @Override
    public List<String> schemaNamespaces() {
        return List.copyOf(live.refresh().schemaDigests().keySet());
    }
}
