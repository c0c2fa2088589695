package io.h2h.fileadapter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ClaimTest {
    @Test
    void anyNameSurvivesInAClaim() {
        Random random = new Random(1);
        String[] pieces = {"a", ".", "\n", " ", "é", "0123456789abcdef".repeat(2), ".h2h-claim", ".h2h-name", ".part"};
        for (int i = 0; i < 2000; i++) {
            StringBuilder name = new StringBuilder();
            random.ints(random.nextInt(6), 0, pieces.length).forEach(piece -> name.append(pieces[piece]));
            Claim claim = new Claim("f".repeat(32), name.toString());

            assertThat(Claim.parse(claim.fileName())).contains(claim);
        }
    }
}
