package io.h2h.web;

import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.Cancellations;
import io.h2h.host.operator.DeadLetters;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Search;
import io.h2h.host.operator.Trace;
import io.h2h.host.partner.Page;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Lists of files, the search, a file and a payment. */
record FilePages(Services services, InstantSource clock) {

    private static final int FILES_PER_PAGE = 25;
    private static final int FILES_PER_SEARCH = 10;
    private static final int PAYMENTS_PER_PAGE = 50;
    private static final int MAX_EVENTS = 200;
    /** Reports follow a finished file for a moment. */
    private static final Duration AFTERGLOW = Duration.ofMinutes(1);

    private static final Set<FileState> FINISHED =
            EnumSet.of(FileState.COMPLETED, FileState.REJECTED, FileState.DUPLICATE);

    private record FileRow(FileInfo file, Bar bar) {
        FileRow(FileInfo file) {
            this(file, Bar.of(file.counts()));
        }
    }

    private record Detail(String name, String value) {}

    Reply list(Visit visit) {
        String text = visit.text("name");
        String partner = visit.optional("partner");
        FileState state = visit.choice("state", FileState.class);
        Page<FileInfo> page =
                services.get(Search.class).files(text, partner, state, visit.optional("after"), FILES_PER_PAGE);
        String first = Links.to("/files", "name", text, "partner", partner, "state", state);
        return paged(new Reply.View("files", "Files", "Files"), visit, first, page)
                .with("name", text)
                .with(
                        "partners",
                        Option.of(
                                services.get(ConfigResolver.class).partners().stream()
                                        .map(Partner::id),
                                partner))
                .with("states", Option.of(Arrays.stream(FileState.values()).map(FileState::name), visit.text("state")))
                .with("files", page.items().stream().map(FileRow::new).toList());
    }

    Reply search(Visit visit) {
        String text = visit.text("q");
        Reply.View view = new Reply.View("search", "", "Search").with("query", text);
        if (text.isEmpty()) {
            return view;
        }
        Search search = services.get(Search.class);
        String after = visit.optional("after");
        Page<Search.Hit> payments = search.payments(text, after, PAYMENTS_PER_PAGE);
        Page<FileInfo> files =
                after == null ? search.files(text, null, null, null, FILES_PER_SEARCH) : new Page<>(List.of(), null);
        return paged(view, visit, Links.to("/search", "q", text), payments)
                .with("nothing", files.items().isEmpty() && payments.items().isEmpty())
                .with("files", files.items().stream().map(FileRow::new).toList())
                .with("moreFiles", files.next() == null ? null : Links.to("/files", "name", text))
                .with("acrossFiles", true)
                .with("payments", payments.items().stream().map(PaymentRow::new).toList());
    }

    Reply file(Visit visit) {
        Trace trace = trace(visit, false);
        FileRow row = new FileRow(trace.file());
        FileInfo file = row.file();
        String path = "/files/" + file.id();
        Status status = visit.choice("status", Status.class);
        Page<Search.Hit> page =
                services.get(Search.class).paymentsOf(file.id(), status, visit.optional("after"), PAYMENTS_PER_PAGE);
        List<Links.Tab> tabs = new ArrayList<>(List.of(
                new Links.Tab("All", Links.to(path), status == null, row.bar().total())));
        new TreeMap<>(file.counts())
                .forEach((one, count) ->
                        tabs.add(new Links.Tab(label(one), Links.to(path, "status", one), one == status, count)));
        Instant calm = clock.instant().minus(AFTERGLOW);
        return story(
                        paged(
                                new Reply.View("file", "Files", file.name()),
                                visit,
                                Links.to(path, "status", status),
                                page),
                        trace.events())
                .with("file", file)
                .with("bar", row.bar())
                .with(
                        "live",
                        !FINISHED.contains(file.state())
                                || trace.events().stream()
                                        .anyMatch(event -> event.at().isAfter(calm)))
                .with("inReview", isInReview(file))
                .with("mayRetry", file.waitingFor() != null && file.state() != FileState.PENDING)
                .with("tabs", tabs)
                .with("payments", page.items().stream().map(PaymentRow::new).toList());
    }

    Reply payment(Visit visit) {
        Trace trace = trace(visit, true);
        Search.Hit hit = services.get(Search.class).payments(visit.id(), null, 1).items().stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("payment " + Problem.quote(visit.id())));
        PaymentRow row = new PaymentRow(hit);
        return story(
                        new Reply.View(
                                "payment", "Files", "Payment " + hit.result().id()),
                        trace.events())
                .with("file", trace.file())
                .with("row", row)
                .with("live", hit.result().status() == Status.PDNG)
                .with(
                        "mayCancel",
                        Set.of("READY", "SCHEDULED", "AWAITING_CLEARING", "HELD")
                                .contains(hit.state()))
                .with("inReview", Set.of("HELD", "IN_DOUBT").contains(hit.state()))
                .with(
                        "extras",
                        new TreeMap<>(row.payment().details())
                                .entrySet().stream()
                                        .map(detail -> new Detail(detail.getKey(), detail.getValue()))
                                        .toList());
    }

    Reply retry(Visit visit) {
        return Reply.done(
                "/files/" + trace(visit, false).file().id(),
                services.get(DeadLetters.class).retry(visit.id(), visit.actor()));
    }

    Reply redeliver(Visit visit) {
        return Reply.done(
                "/files/" + trace(visit, false).file().id(),
                services.get(DeadLetters.class).redeliver(visit.id(), null, visit.actor()));
    }

    Reply cancel(Visit visit, String page) {
        String sentence = services.get(Cancellations.class)
                .cancel(visit.id(), visit.reason(), visit.actor())
                .sentence();
        return Reply.done(page + visit.id(), sentence);
    }

    private Trace trace(Visit visit, boolean ofPayment) {
        return services.get(Operations.class)
                .trace(visit.id())
                .filter(trace -> (trace.payment() != null) == ofPayment)
                .orElseThrow(() -> Refusal.notFound((ofPayment ? "payment " : "file ") + Problem.quote(visit.id())));
    }

    private boolean isInReview(FileInfo file) {
        return file.waitingFor() != null
                && services.find(ReviewQueue.class)
                        .filter(queue -> !queue.page(new ReviewQueue.Filter(null, null, file.id()), null, 1)
                                .items()
                                .isEmpty())
                        .isPresent();
    }

    private static Reply.View paged(Reply.View view, Visit visit, String first, Page<?> page) {
        return view.with("next", Links.next(first, page.next()))
                .with("first", visit.optional("after") == null ? null : first);
    }

    private static Reply.View story(Reply.View view, List<Trace.Event> events) {
        int earlier = Math.max(0, events.size() - MAX_EVENTS);
        return view.with("earlier", earlier).with("events", events.subList(earlier, events.size()));
    }

    private static String label(Status status) {
        return switch (status) {
            case ACSC -> "Posted";
            case ACSP -> "Sent to clearing";
            case RJCT -> "Rejected";
            default -> "Pending";
        };
    }
}
