package io.h2h.web;

import com.google.common.primitives.Longs;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Kind;
import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.host.operator.Search;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The review queue and its proposals. The services see to it that the maker is not the checker. */
record ReviewPages(Services services) {

    private static final int ITEMS_PER_PAGE = 50;
    private static final int PROPOSALS_PER_PAGE = 50;
    private static final int DECIDED = 10;
    private static final int PAYMENTS_SHOWN = 100;
    private static final int MAX_LOOK_UPS = 20;

    private record ItemRow(ReviewQueue.Item item, Wording.@Nullable Money money) {}

    private record Section(
            Kind kind,
            boolean ofFiles,
            boolean ofDoubts,
            List<Decision> decisions,
            List<ItemRow> rows,
            @Nullable String next) {}

    private record ProposalRow(Proposal proposal, String what, List<Wording.Money> proposalTotals) {
        ProposalRow(Proposal proposal) {
            this(proposal, describe(proposal), Wording.money(proposal.totals()));
        }
    }

    /** Ends the reading of a proposal that has more payments than a page shows. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** What an action came to: a count of each result, and why the first payment was left out. */
    private static final class Outcome implements Consumer<Finding> {
        private final Map<Reviews.Result, Long> counts = new TreeMap<>();
        private String leftOut = "";

        @Override
        public void accept(Finding finding) {
            counts.merge(finding.result(), 1L, Long::sum);
            if (leftOut.isEmpty()
                    && (finding.result() == Reviews.Result.UNCHANGED || finding.result() == Reviews.Result.CONFLICT)) {
                leftOut = " " + finding.paymentId() + ": " + finding.detail();
            }
        }

        Reply at(long proposal, String lead) {
            String summary = counts.entrySet().stream()
                    .map(count -> Wording.number(count.getValue()) + " "
                            + Wording.words(count.getKey().name()).toLowerCase(Locale.ROOT))
                    .collect(Collectors.joining(", "));
            return new Reply.Redirect(
                    Links.to("/proposals/" + proposal),
                    new Sessions.Notice(lead + summary + "." + leftOut, !leftOut.isEmpty()));
        }
    }

    Reply queue(Visit visit) {
        ReviewQueue queue = services.get(ReviewQueue.class);
        String file = visit.optional("file");
        Kind only = visit.choice("kind", Kind.class);
        List<Section> sections = new ArrayList<>();
        for (Kind kind : only == null ? List.of(Kind.DOUBT, Kind.DEAD_LETTER, Kind.HELD) : List.of(only)) {
            ReviewQueue.Page page = queue.page(
                    new ReviewQueue.Filter(kind, null, file),
                    only == null ? null : visit.optional("after"),
                    ITEMS_PER_PAGE);
            if (!page.items().isEmpty()) {
                sections.add(new Section(
                        kind,
                        kind == Kind.DEAD_LETTER,
                        kind == Kind.DOUBT,
                        kind.decisions(),
                        page.items().stream().map(ReviewPages::row).toList(),
                        Links.next(Links.to("/review", "kind", kind, "file", file), page.next())));
            }
        }
        List<ReviewQueue.Depth> depths = queue.depths();
        List<Links.Tab> tabs = new ArrayList<>();
        tabs.add(new Links.Tab(
                "All",
                Links.to("/review"),
                only == null && file == null,
                depths.stream().mapToLong(ReviewQueue.Depth::count).sum()));
        depths.forEach(depth -> tabs.add(new Links.Tab(
                Wording.words(depth.kind().name()),
                Links.to("/review", "kind", depth.kind()),
                depth.kind() == only && file == null,
                depth.count())));
        return withProposals(new Reply.View("review", "Review", "Review"), visit)
                .with("onlyFile", file)
                .with("filtered", only != null || file != null)
                .with(
                        "noticeEntries",
                        services.find(ClearingNotices.class)
                                .map(notices -> notices.overview().proposals().size())
                                .orElse(0))
                .with("tabs", tabs)
                .with("queue", sections);
    }

    private Reply.View withProposals(Reply.View view, Visit visit) {
        Reviews reviews = services.get(Reviews.class);
        List<Proposal> open =
                reviews.pageOfProposals(true, Longs.tryParse(visit.text("before")), PROPOSALS_PER_PAGE + 1);
        return view.with(
                        "open",
                        open.stream()
                                .limit(PROPOSALS_PER_PAGE)
                                .map(ProposalRow::new)
                                .toList())
                .with(
                        "older",
                        open.size() > PROPOSALS_PER_PAGE
                                ? Links.to(
                                        "/review",
                                        "before",
                                        open.get(PROPOSALS_PER_PAGE - 1).id())
                                : null)
                .with(
                        "decided",
                        reviews.pageOfProposals(false, null, DECIDED).stream()
                                .map(ProposalRow::new)
                                .toList());
    }

    Reply propose(Visit visit) {
        Decision decision = visit.choice("decision", Decision.class);
        List<String> ids = visit.exchange().fields("id");
        // To the service, no ids mean everything that waits.
        if (ids.isEmpty() || decision == null) {
            throw new IllegalArgumentException("Tick at least one row, and choose a decision.");
        }
        Outcome outcome = new Outcome();
        Proposal proposal = services.get(Reviews.class)
                .propose(decision, ids, visit.text("coreReference"), visit.reason(), visit.actor(), outcome);
        return outcome.at(proposal.id(), "Waiting for a second person: ");
    }

    Reply proposal(Visit visit) {
        Proposal proposal = services.get(ReviewQueue.class)
                .proposal(visit.number("proposal"))
                .orElseThrow(() -> Refusal.notFound("proposal " + visit.id()));
        List<Finding> covered = covered(proposal);
        boolean ofFiles = Kind.DEAD_LETTER.decisions().contains(proposal.decision());
        boolean ofPostings = proposal.decision() == Decision.POSTED;
        List<PaymentRow> payments = ofFiles ? List.of() : lookUp(covered);
        return new Reply.View("proposal", "Review", "Proposal " + proposal.id())
                .with("row", new ProposalRow(proposal))
                .with("open", isOpen(proposal))
                .with("own", FourEyes.samePerson(proposal.proposedBy(), visit.actor()))
                .with("coveredPath", ofFiles ? "files" : "payments")
                .with("acrossFiles", true)
                .with("payments", payments)
                .with("ofPostings", ofPostings)
                .with("covered", ofPostings ? covered : covered.subList(payments.size(), covered.size()))
                .with("unlisted", Math.max(0, proposal.payments() - covered.size()));
    }

    Reply approve(Visit visit) {
        Outcome outcome = new Outcome();
        services.get(Reviews.class).approve(visit.number("proposal"), visit.actor(), outcome);
        return outcome.at(visit.number("proposal"), "Approved: ");
    }

    Reply decline(Visit visit) {
        services.get(Reviews.class).decline(visit.number("proposal"), visit.actor());
        return Reply.done("/proposals/" + visit.number("proposal"), "Declined. What it covered stays in the queue.");
    }

    private List<Finding> covered(Proposal proposal) {
        List<Finding> covered = new ArrayList<>();
        try {
            services.get(Reviews.class).paymentsOf(proposal.id(), finding -> {
                if (covered.size() == PAYMENTS_SHOWN) {
                    throw new Enough();
                }
                covered.add(finding);
            });
            return covered;
        } catch (Enough e) {
            return covered;
        }
    }

    /** The first of them, as far as a few looks into their files reach. */
    private List<PaymentRow> lookUp(List<Finding> covered) {
        Search search = services.find(Search.class).orElse(null);
        Map<String, Search.Hit> seen = new HashMap<>();
        List<PaymentRow> rows = new ArrayList<>();
        int lookUps = 0;
        for (Finding finding : covered) {
            String id = finding.paymentId();
            if (search != null && !seen.containsKey(id) && lookUps++ < MAX_LOOK_UPS) {
                search.paymentsOf(id.substring(0, id.indexOf('-')), null, id, Search.MAX_LIMIT)
                        .items()
                        .forEach(hit -> seen.put(hit.result().id(), hit));
            }
            Search.Hit hit = seen.get(id);
            if (hit == null) {
                break;
            }
            rows.add(new PaymentRow(hit));
        }
        return rows;
    }

    private static ItemRow row(ReviewQueue.Item item) {
        return new ItemRow(item, item.amount() == null ? null : Wording.money(item.amount(), item.currency()));
    }

    private static boolean isOpen(Proposal proposal) {
        return proposal.state().equals("OPEN");
    }

    private static String describe(Proposal proposal) {
        String payments = Wording.count(proposal.payments(), "payment");
        return switch (proposal.decision()) {
            case POSTED -> "Mark " + payments + " as posted";
            case NOT_POSTED -> "Send " + payments + " again, as not posted";
            case RELEASE -> "Release " + payments;
            case REJECT -> "Reject " + payments;
            case RETRY -> "Retry " + Wording.count(proposal.payments(), "file");
            case DISCARD -> "Discard " + Wording.count(proposal.payments(), "file");
        };
    }
}
