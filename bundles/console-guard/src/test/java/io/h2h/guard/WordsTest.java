package io.h2h.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void quotesAndBackslashesKeepTextWhole() {
        assertThat(Words.of(" propose\t--reason 'a | $(b)' \"it's\" 'O'\\''Neil' '' A=1/2\r\n"))
                .containsExactly("propose", "--reason", "a | $(b)", "it's", "O'Neil", "", "A=1/2");
    }

    @Test
    void scriptingAndOpenQuotesAreRefused() {
        for (String line : List.of("a | b", "a > b", "a; b", "a\nb", "$a", "(a)", "a {b}", "a 'b")) {
            assertThatThrownBy(() -> Words.of(line)).as(line).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void anyQuotedTextComesBackAsOneWord() {
        Random random = new Random(8);
        for (int i = 0; i < 2000; i++) {
            String text = random.ints(random.nextInt(12), 0, 128)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            assertThat(Words.of("x '" + text.replace("'", "'\\''") + "'")).containsExactly("x", text);
        }
    }
}
