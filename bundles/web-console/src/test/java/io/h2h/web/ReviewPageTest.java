package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.Search;
import io.h2h.host.partner.Page;
import io.h2h.testkit.SamplePayments;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReviewPageTest extends ServedConsole {
    @Test
    void theOldestOfManyOpenProposalsIsALinkAway() {
        running.put(
                ReviewQueue.class,
                Reflection.newProxy(
                        ReviewQueue.class,
                        (proxy, method, arguments) ->
                                method.getName().equals("page") ? new ReviewQueue.Page(List.of(), null) : List.of()));
        running.put(
                Reviews.class,
                Reflection.newProxy(
                        Reviews.class,
                        (proxy, method, arguments) -> (Boolean) arguments[0]
                                ? ofSixty((Long) arguments[1], (Integer) arguments[2])
                                : List.of()));
        logIn("viewer", PASSWORD);
        assertThat(get("/review").body())
                .contains("/proposals/60\"", "/proposals/11\"")
                .containsPattern("/review\\?before(=|&#x3D;)11\"")
                .doesNotContain("/proposals/10\"");
        assertThat(get("/review?before=11").body())
                .contains("/proposals/10\"", "/proposals/1\"")
                .doesNotContain("/proposals/11\"", "Older proposals");
    }

    @Test
    void theApproverSeesTheCoreReferenceBesideThePayment() {
        Reviews.Proposal posted = new Reviews.Proposal(
                1, Reviews.Decision.POSTED, 1, Map.of(), "Seen.", "ann", Instant.EPOCH, "OPEN", "");
        Search.Hit doubt = new Search.Hit(
                "F",
                "ACME",
                Instant.EPOCH,
                "IN_DOUBT",
                new PaymentResult("F-1", SamplePayments.payment("INV-17", "10.50"), Status.PDNG, null, ""));
        running.put(
                ReviewQueue.class,
                Reflection.newProxy(ReviewQueue.class, (proxy, method, arguments) -> Optional.of(posted)));
        running.put(
                Search.class,
                Reflection.newProxy(Search.class, (proxy, method, arguments) -> new Page<>(List.of(doubt), null)));
        running.put(Reviews.class, Reflection.newProxy(Reviews.class, (proxy, method, arguments) -> {
            ((Consumer<Reviews.Finding>) arguments[1])
                    .accept(new Reviews.Finding("F-1", Reviews.Result.PROPOSED, "10.50 EUR M4711"));
            return null;
        }));
        logIn("approver", PASSWORD);

        assertThat(get("/proposals/1").body()).contains("INV-17", "10.50 EUR M4711");
    }

    private static List<Reviews.Proposal> ofSixty(Long before, int limit) {
        return LongStream.iterate(Objects.requireNonNullElse(before, 61L) - 1, id -> id > 0, id -> id - 1)
                .limit(limit)
                .mapToObj(id -> new Reviews.Proposal(
                        id, Reviews.Decision.RELEASE, 1, Map.of(), "Checked.", "ann", Instant.EPOCH, "OPEN", ""))
                .toList();
    }
}
