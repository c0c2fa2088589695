package io.h2h.config;

import io.h2h.host.operator.ConfigDrafts;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A draft holds the parts that it changes, as they were and as they are to be, and nothing else. */
@Component(immediate = true)
public final class StoredDrafts implements ConfigDrafts {
    private final Database database;
    private final LiveConfiguration live;
    private final YamlEditor editor;
    private final ThisNode node;

    @Activate
    public StoredDrafts(
            @Reference Database database,
            @Reference LiveConfiguration live,
            @Reference YamlEditor editor,
            @Reference ThisNode node) {
        this.database = database;
        this.live = live;
        this.editor = editor;
        this.node = node;
    }

    @Override
    public Draft draft(String yaml, String reason, String actor) {
        Inclusions.refuseAny(yaml);
        return find(editor.revise(yaml, (tx, edit) -> DraftRows.add(tx, node, edit, reason, actor)));
    }

    @Override
    public Draft rollBack(long change, String reason, String actor) {
        List<Part> undoing = partsOfChange(change).stream()
                .map(part -> new Part(part.name(), /* before= */ part.after(), /* after= */ part.before()))
                .toList();
        if (undoing.isEmpty()) {
            throw new IllegalArgumentException(
                    "What change " + change + " replaced was not recorded; apply the YAML that you want.");
        }
        String refusal = "Change " + change + " cannot be rolled back by itself";
        read(tx -> requireUnchanged(tx, undoing, refusal));
        return find(editor.revise(undoing, (tx, edit) -> {
            requireUnchanged(tx, undoing, refusal);
            return DraftRows.add(tx, node, edit, ("Roll back change " + change + ". " + reason).strip(), actor);
        }));
    }

    @Override
    public List<Draft> drafts(boolean decidedToo, int limit) {
        return read(tx -> DraftRows.newest(tx, decidedToo, limit).stream()
                .map(draft -> judged(tx, draft))
                .toList());
    }

    @Override
    public Draft find(long draft) {
        return read(tx -> judged(tx, DraftRows.find(tx, draft)));
    }

    @Override
    public List<Difference> differenceOfDraft(long draft) {
        return read(tx -> PartRows.OF_DRAFT.read(tx, DraftRows.find(tx, draft).id())).stream()
                .map(Part::difference)
                .toList();
    }

    @Override
    public Change publish(long draft, String actor) {
        // Also beforehand, since a stale draft may fail its checks for a less telling reason.
        List<Part> parts = read(tx -> publishable(tx, draft, actor));
        return editor.revise(parts, (tx, edit) -> {
            publishable(tx, draft, actor);
            long change = editor.write(tx, edit, actor);
            DraftRows.close(tx, node, open(tx, draft), change, actor);
            return ChangeLog.upTo(tx, change, 1).get(0);
        });
    }

    @Override
    public void decline(long draft, String actor) {
        database.run(tx -> {
            ChangeLog.lock(tx);
            DraftRows.close(tx, node, open(tx, draft), null, actor);
        });
    }

    @Override
    public List<Change> history(@Nullable Long before, int limit) {
        return read(tx -> ChangeLog.upTo(tx, before == null ? Long.MAX_VALUE : before - 1, limit));
    }

    @Override
    public List<Difference> differenceOfChange(long change) {
        List<Part> parts = partsOfChange(change);
        if (parts.isEmpty()) {
            parts = List.of(new Part("what was applied", null, read(tx -> ChangeLog.document(tx, change))));
        }
        return parts.stream().map(Part::difference).toList();
    }

    /** None for a change that a node without drafts made. */
    private List<Part> partsOfChange(long change) {
        return read(tx -> {
            ChangeLog.document(tx, change);
            return PartRows.OF_CHANGE.read(tx, change);
        });
    }

    private List<Part> publishable(Transaction tx, long id, String actor) {
        if (FourEyes.samePerson(open(tx, id).draftedBy(), actor)) {
            throw new IllegalArgumentException("Draft " + id + " is your own; someone else must publish it.");
        }
        return requireUnchanged(
                tx, PartRows.OF_DRAFT.read(tx, id), "Draft " + id + " is stale and must be drafted again");
    }

    private List<Part> requireUnchanged(Transaction tx, List<Part> parts, String refusal) {
        List<String> changed = changedSince(tx, parts);
        if (!changed.isEmpty()) {
            throw new IllegalArgumentException(refusal + ", since it would undo a later change of "
                    + String.join(", ", changed) + ". See h2h:config-history.");
        }
        return parts;
    }

    private List<String> changedSince(Transaction tx, List<Part> parts) {
        Snapshot stored = live.snapshot().next(tx);
        return parts.stream()
                .filter(part -> !Objects.equals(part.before(), Parts.current(tx, stored, part.name())))
                .map(Part::name)
                .toList();
    }

    private Draft judged(Transaction tx, Draft draft) {
        return draft.state() == State.OPEN
                        && !changedSince(tx, PartRows.OF_DRAFT.read(tx, draft.id()))
                                .isEmpty()
                ? new Draft(
                        draft.id(),
                        State.STALE,
                        draft.reason(),
                        draft.changes(),
                        draft.draftedBy(),
                        draft.draftedAt(),
                        "")
                : draft;
    }

    private static Draft open(Transaction tx, long id) {
        Draft draft = DraftRows.find(tx, id);
        if (draft.state() != State.OPEN) {
            throw new IllegalArgumentException(
                    "Draft " + id + " was " + Scalars.word(draft.state()) + " by " + draft.decidedBy() + ".");
        }
        return draft;
    }

    private <T> T read(Function<Transaction, T> reader) {
        try (Transaction tx = database.snapshot()) {
            return reader.apply(tx);
        }
    }
}
