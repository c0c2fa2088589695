package io.h2h.web;

import com.google.common.primitives.Longs;
import io.h2h.host.operator.ConfigDrafts;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.FourEyes;
import java.util.List;

/** Drafts of the configuration, their differences, and the changes that took effect. */
record ConfigPages(Services services) {

    private static final int CHANGES_PER_PAGE = 20;

    private record Line(String kind, String text) {}

    private record Part(String part, List<Line> lines) {}

    Reply list(Visit visit) {
        ConfigDrafts drafts = services.get(ConfigDrafts.class);
        List<ConfigDrafts.Change> changes = drafts.history(Longs.tryParse(visit.text("after")), CHANGES_PER_PAGE + 1);
        return new Reply.View("configuration", "Configuration", "Configuration")
                .with("drafts", drafts.drafts(false, ConfigDrafts.MAX_OPEN))
                .with("history", changes.stream().limit(CHANGES_PER_PAGE).toList())
                .with("first", visit.optional("after") == null ? null : Links.to("/configuration"))
                .with(
                        "next",
                        Links.next(
                                Links.to("/configuration"),
                                changes.size() > CHANGES_PER_PAGE
                                        ? changes.get(CHANGES_PER_PAGE - 1).id()
                                        : null));
    }

    Reply edit(Visit visit) {
        return editor(services.get(ConfigEditor.class).export(visit.optional("partner")), "");
    }

    Reply save(Visit visit) {
        String yaml = visit.exchange().field("yaml").replace("\r\n", "\n");
        try {
            return drafted(services.get(ConfigDrafts.class).draft(yaml, visit.reason(), visit.actor()));
        } catch (IllegalArgumentException e) {
            return editor(yaml, visit.text("reason")).refused(400, String.valueOf(e.getMessage()));
        }
    }

    Reply draft(Visit visit) {
        ConfigDrafts drafts = services.get(ConfigDrafts.class);
        ConfigDrafts.Draft draft = drafts.find(visit.number("draft"));
        return new Reply.View("draft", "Configuration", "Draft " + draft.id())
                .with("draft", draft)
                .with("open", draft.state() == ConfigDrafts.State.OPEN)
                .with("stale", draft.state() == ConfigDrafts.State.STALE)
                .with("undecided", draft.decidedBy().isEmpty())
                .with("own", FourEyes.samePerson(draft.draftedBy(), visit.actor()))
                .with("difference", parts(drafts.differenceOfDraft(draft.id())));
    }

    Reply publish(Visit visit) {
        services.get(ConfigDrafts.class).publish(visit.number("draft"), visit.actor());
        return Reply.done(
                "/drafts/" + visit.number("draft"), "Published. It is in force on every node within two seconds.");
    }

    Reply decline(Visit visit) {
        services.get(ConfigDrafts.class).decline(visit.number("draft"), visit.actor());
        return Reply.done("/drafts/" + visit.number("draft"), "Declined. Nothing was changed.");
    }

    Reply change(Visit visit) {
        ConfigDrafts drafts = services.get(ConfigDrafts.class);
        long id = visit.number("change");
        ConfigDrafts.Change change = drafts.history(id + 1, 1).stream()
                .filter(found -> found.id() == id)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("change " + id));
        return new Reply.View("change", "Configuration", "Change " + id)
                .with("change", change)
                .with("difference", parts(drafts.differenceOfChange(id)));
    }

    Reply rollBack(Visit visit) {
        return drafted(
                services.get(ConfigDrafts.class).rollBack(visit.number("change"), visit.reason(), visit.actor()));
    }

    private static Reply.View editor(String yaml, String reason) {
        return new Reply.View("edit", "Configuration", "New draft")
                .with("yaml", yaml)
                .with("reason", reason);
    }

    private static Reply drafted(ConfigDrafts.Draft draft) {
        return Reply.done("/drafts/" + draft.id(), "Drafted. Nothing changes until a second person publishes it.");
    }

    private static List<Part> parts(List<ConfigDrafts.Difference> differences) {
        return differences.stream()
                .map(one -> new Part(
                        one.part(), one.lines().stream().map(ConfigPages::line).toList()))
                .toList();
    }

    private static Line line(String text) {
        return new Line(
                text.startsWith("+")
                        ? "added"
                        : text.startsWith("-") ? "removed" : text.startsWith("@@") ? "gap" : "same",
                text);
    }
}
