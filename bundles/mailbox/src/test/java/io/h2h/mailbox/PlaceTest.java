package io.h2h.mailbox;

import static com.google.common.io.Files.simplifyPath;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlaceTest {
    @Test
    void anyPathLeadsWhereAFileSystemWouldOrNowhere() throws Refusal {
        List<String> parts = List.of("..", ".", "", "inbox", "outbox", "a", "...", "ü b");
        Random random = new Random(1);
        for (int round = 0; round < 5000; round++) {
            String path = String.join(
                    "/",
                    random.ints(random.nextInt(7), 0, parts.size())
                            .mapToObj(parts::get)
                            .toList());
            String expected = simplifyPath("/" + path);
            if (expected.matches("(/inbox|/outbox)?(/[^/]*)?")) {
                assertThat(Place.of(path).path()).as(path).isEqualTo(expected);
            } else {
                assertThatThrownBy(() -> Place.of(path)).as(path).isInstanceOf(Refusal.class);
            }
        }
    }
}
