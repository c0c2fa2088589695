package io.h2h.config;

import io.h2h.api.Problem;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.version.ChoiceTables;
import io.h2h.store.version.Choices;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Changes the stored configuration, one change at a time across all nodes. */
@Component(
        immediate = true,
        service = {ConfigEditor.class, YamlEditor.class})
public final class YamlEditor implements ConfigEditor {
    private final Database database;
    private final LiveConfiguration live;
    private final Function<Choices, Plugins> installed;
    private final PublicKeys keys;
    private final ThisNode node;
    private final boolean fourEyes;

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
                node,
                FourEyes.required());
    }

    YamlEditor(
            Database database,
            LiveConfiguration live,
            Function<Choices, Plugins> installed,
            PublicKeys keys,
            ThisNode node,
            boolean fourEyes) {
        this.fourEyes = fourEyes;
        this.node = node;
        this.database = database;
        this.live = live;
        this.installed = installed;
        this.keys = keys;
    }

    @Override
    public boolean onlyDrafts() {
        return fourEyes;
    }

    @Override
    public List<String> apply(String yaml, String actor, boolean dryRun) {
        return revise(yaml, (tx, edit) -> dryRun ? edit.sentences() : applyOrDraft(tx, edit, actor));
    }

    /** Checks a document, and hands over what it would change while nobody else can change anything. */
    <T> T revise(String yaml, BiFunction<Transaction, Edit, T> action) {
        Plugins plugins = installed.apply(database.call(ChoiceTables::read));
        Document document = Document.read(yaml, plugins, keys);
        return locked(tx -> {
            Snapshot stored = live.snapshot().next(tx);
            Conflicts.check(document, stored, keys);
            DefinitionConflicts.check(document, stored, plugins);
            return action.apply(tx, new Revision(tx, stored, document, plugins));
        });
    }

    /** Like {@link #revise}, to give each part the content that it has {@code after}. */
    <T> T revise(List<Part> parts, BiFunction<Transaction, Edit, T> action) {
        Part first = parts.get(0);
        if (!first.name().startsWith(Parts.SCHEMA)) {
            return revise(Parts.document(parts), action);
        }
        String xsd = first.after();

        return locked(tx -> action.apply(tx, new SchemaEdit(tx, first.name().substring(Parts.SCHEMA.length()), xsd)));
    }

    /** Returns the number of the change. The parts are kept as they read back, for a roll-back to compare with. */
    long write(Transaction tx, Edit edit, String actor) {
        List<Part> parts = edit.parts();
        long change = edit.write(node, actor);
        Snapshot written = live.snapshot().next(tx);
        parts.forEach(part -> PartRows.OF_CHANGE.add(
                tx, change, new Part(part.name(), part.before(), Parts.current(tx, written, part.name()))));
        return change;
    }

    private <T> T locked(Function<Transaction, T> action) {
        T result = database.call(tx -> {
            ChangeLog.lock(tx);
            return action.apply(tx);
        });
        live.refreshIfPossible();
        return result;
    }

    private List<String> applyOrDraft(Transaction tx, Edit edit, String actor) {
        List<String> sentences = new ArrayList<>(edit.sentences());
        if (edit.parts().isEmpty()) {
            return sentences;
        }
        if (fourEyes) {
            long draft = DraftRows.add(tx, node, edit, "", actor);
            sentences.add("Nothing has changed yet. Draft " + draft + " waits for a second person: h2h:config-publish "
                    + draft);
        } else {
            write(tx, edit, actor);
        }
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
        locked(tx -> applyOrDraft(
                tx, new SchemaEdit(tx, schema.namespace(), Base64.getEncoder().encodeToString(xsd)), actor));
        if (!fourEyes) {
            live.remember(schema);
        }
        return schema.namespace();
    }

    @Override
    public List<String> schemaNamespaces() {
        return List.copyOf(live.refresh().schemaDigests().keySet());
    }
}
