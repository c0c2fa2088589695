package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    private static List<Reviews.Proposal> ofSixty(Long before, int limit) {
        return LongStream.iterate(Objects.requireNonNullElse(before, 61L) - 1, id -> id > 0, id -> id - 1)
                .limit(limit)
                .mapToObj(id -> new Reviews.Proposal(
                        id, Reviews.Decision.RELEASE, 1, Map.of(), "Checked.", "ann", Instant.EPOCH, "OPEN", ""))
                .toList();
    }
}
