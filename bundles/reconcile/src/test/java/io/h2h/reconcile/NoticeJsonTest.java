package io.h2h.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NoticeJsonTest {
    private static final String RETURN = """
            {"paymentId": "E9XK2M7Q41ZB-2", "outcome": "RETURNED", "amount": 12345678901234567.80, "currency": "EUR",
             "more": {"amount": [1]}, "text": null, "reason": "AC04", "refundReference": "S9"}""";

    @Test
    void anAmountIsExactAndUnknownFieldsArePassedOver() {
        assertThat(NoticeJson.read(RETURN.getBytes(UTF_8)))
                .hasToString("E9XK2M7Q41ZB-2 returned, 12345678901234567.80 EUR, AC04, refund S9");
    }

    @Test
    void anAmountMayEndInAnyNumberOfZeros() {
        assertThat(NoticeJson.read(RETURN.replace(".80", ".800000000000").getBytes(UTF_8))
                        .amount())
                .isEqualByComparingTo("12345678901234567.8");
    }

    @Test
    void anAmbiguousOrOversizedMessageIsRefused() {
        for (String bad : List.of(
                "",
                "[]",
                RETURN + RETURN,
                RETURN.replace("more", "reason"),
                RETURN.replace(".80", "e999999"),
                RETURN.replace(".80", ".800000001"),
                RETURN.replace("RETURNED", "SETTLED"),
                RETURN + " ".repeat(5000))) {
            assertThatIllegalArgumentException().as(bad).isThrownBy(() -> NoticeJson.read(bad.getBytes(UTF_8)));
        }
    }

    @Test
    void damageEndsInANoticeOrARefusalAndNothingElse() {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            byte[] body = RETURN.getBytes(UTF_8);
            body[random.nextInt(body.length)] = (byte) random.nextInt();
            Throwable thrown = catchThrowable(() -> NoticeJson.read(body).problem());
            assertThat(thrown == null || thrown instanceof IllegalArgumentException)
                    .as("%s", thrown)
                    .isTrue();
        }
    }
}
