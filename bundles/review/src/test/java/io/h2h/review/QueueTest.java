package io.h2h.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Depth;
import io.h2h.host.operator.ReviewQueue.Filter;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.ReviewQueue.Kind;
import io.h2h.host.operator.ReviewQueue.Ruling;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Result;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueueTest extends OneFile {
    @Test
    void allThreeKindsComeInOneListPageByPage() {
        hold(0);
        sendAndGiveUp(1, 2);
        hold(3);
        becomeDeadLetter();

        for (int size = 1; size <= 6; size++) {
            List<String> seen = new ArrayList<>();
            String after = null;
            do {
                ReviewQueue.Page page = queue().page(Filter.ALL, after, size);
                page.items().forEach(item -> seen.add(item.id()));
                after = page.next();
            } while (after != null);
            assertThat(seen).containsExactly(fileId(), id(0), id(1), id(2), id(3));
        }
        assertThat(items(new Filter(Kind.DOUBT, "ACME", fileId())))
                .extracting(Item::id)
                .containsExactly(id(1), id(2));
        assertThat(items(new Filter(null, "RIVAL", null))).isEmpty();
        assertThat(queue().depths()).extracting(Depth::count).containsExactly(2L, 2L, 1L);
        assertThat(items(Filter.ALL))
                .allSatisfy(item -> assertThat(queue().find(item.caseId())).contains(item));
    }

    @Test
    void discardingTakesTwoPeople() {
        becomeDeadLetter();
        assertThatThrownBy(() -> new StuckFiles(desk, true).discard(fileId(), "ann"))
                .hasMessageContaining("two people");
        long proposal = propose(Decision.DISCARD, fileId());
        assertThat(items(Filter.ALL)).extracting(Item::proposal).containsExactly(proposal);

        assertThatThrownBy(() -> reviews.approve(proposal, " ＡNN", findings::add))
                .hasMessageContaining("your own");
        reviews.approve(proposal, "bob", findings::add);

        assertThat(states()).isEqualTo("REJECTED REJECTED REJECTED REJECTED");
    }

    @Test
    void aProposalAboutAnEarlierFailureDiscardsNothing() {
        becomeDeadLetter();
        long proposal = propose(Decision.DISCARD, fileId());
        new StuckFiles(desk, true).retry(fileId(), "cem");
        becomeDeadLetter();

        reviews.approve(proposal, "bob", findings::add);

        assertThat(results()).endsWith(Result.UNCHANGED);
        assertThat(states()).isEqualTo("READY READY READY READY");
    }

    @Test
    void aProposalAboutAnEarlierHoldReleasesNothing() {
        hold(0);
        long stale = propose(Decision.RELEASE, id(0));
        assertThat(items(Filter.ALL)).extracting(Item::proposal).containsExactly(stale);
        reviews.approve(propose(Decision.RELEASE, id(0)), "bob", findings::add);
        hold(0);

        reviews.approve(stale, "bob", findings::add);

        assertThat(states()).startsWith("HELD");
    }

    @Test
    void aRulingIsCarriedOutOnceHoweverOftenItComes() {
        sendAndGiveUp(0);
        Ruling early = ruling("early", Decision.NOT_POSTED, "bob");
        assertThatThrownBy(() -> queue().apply(early)).isInstanceOf(IllegalArgumentException.class);
        minutesPass(6);
        Ruling ruling = ruling("task", Decision.NOT_POSTED, "bob");
        Ruling other = ruling("other", Decision.NOT_POSTED, "bob");

        assertThat(IntStream.range(0, 4)
                        .parallel()
                        .mapToLong(node -> queue().apply(ruling).id())
                        .distinct())
                .hasSize(1);
        assertThat(states()).startsWith("READY");
        sendAndGiveUp(0);
        minutesPass(6);
        queue().apply(ruling);

        assertThatThrownBy(() -> queue().apply(other)).hasMessageContaining("settled already");
        assertThat(states()).startsWith("IN_DOUBT");
        assertThat(reviews.proposals(true, 10)).hasSize(1);
    }

    @Test
    void aRulingNeedsTwoPeopleAndADecisionThatFits() {
        becomeDeadLetter();

        assertThatThrownBy(() -> queue().apply(ruling("a", Decision.RETRY, "Ann")))
                .hasMessageContaining("One person");
        assertThatThrownBy(() -> queue().apply(ruling("a", Decision.RETRY, ""))).hasMessageContaining("names");
        assertThatThrownBy(() -> queue().apply(ruling("a", Decision.RELEASE, "bob")))
                .hasMessageContaining("RETRY, DISCARD");
        queue().apply(ruling("a", Decision.RETRY, "bob"));

        assertThat(items(Filter.ALL)).isEmpty();
    }

    private ReviewQueue queue() {
        return new StoredQueue(desk);
    }

    private List<Item> items(Filter filter) {
        return queue().page(filter, null, 10).items();
    }

    private long propose(Decision decision, String id) {
        return reviews.propose(decision, List.of(id), "", "Checked", "ann", findings::add)
                .id();
    }

    private Ruling ruling(String source, Decision decision, String approver) {
        return new Ruling(
                source, items(Filter.ALL).get(0).caseId(), decision, "", "Checked", "ann", Instant.now(), approver);
    }

    private void becomeDeadLetter() {
        store.update(
                "UPDATE work SET token = NULL, wait_kind = 'DEAD_LETTER', wait_code = 'SYS_002', wait_detail = 'Broken.'");
    }
}
