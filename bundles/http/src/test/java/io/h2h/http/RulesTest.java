package io.h2h.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.http.HttpRefusal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RulesTest {
    @Test
    void plainHttpIsRefusedOffLoopback() {
        assertThatThrownBy(() -> ListenerSettings.of(Map.of("port", "8080", "host", "0.0.0.0")))
                .hasMessageContaining("loopback");
        assertThatThrownBy(() -> ListenerSettings.of(Map.of("operatorPort", "8080", "operatorHost", "0.0.0.0")))
                .hasMessageContaining("loopback");
        assertThat(ListenerSettings.of(Map.of("port", "8080")).operators()).isNull();
    }

    @Test
    void settingsThatWouldOpenMoreThanIsMeantAreRefused() {
        List<Map<String, Object>> bad = List.of(
                Map.of("allowedAddresses", List.of()),
                Map.of("allowedAddresses", "acme.example"),
                Map.of("allowedAddresses", "192.0.2.7/2"),
                Map.of("allowedAddresses", "192.0.2.0/33"),
                Map.of("allowedAdresses", "192.0.2.7"),
                Map.of("authentication", "both"),
                Map.of("clientCertificates", "AB:CD"),
                Map.of("clientCertificates", "ab".repeat(32), "authentication", "token"));

        assertThat(bad)
                .allSatisfy(settings -> assertThatThrownBy(() -> new HttpChannelType().check(new Settings(settings)))
                        .isInstanceOf(InvalidSetting.class));
    }

    @Test
    void aNetworkHoldsJustTheAddressesThatShareItsPrefix() {
        Random random = new Random(6);
        for (int i = 0; i < 2000; i++) {
            int hostBits = random.nextInt(32);
            int network = random.nextInt() >>> hostBits << hostBits;
            int flipped = random.nextInt(32);
            AddressRange range = AddressRange.parse(
                    "key", InetAddresses.fromInteger(network).getHostAddress() + "/" + (32 - hostBits));

            assertThat(range.contains(InetAddresses.fromInteger(network ^ (1 << flipped))))
                    .isEqualTo(flipped < hostBits);
        }
    }

    @Test
    void theRateAllowsOneSecondsWorthAtOnceAndThenItsSteadyPace() {
        ChannelRules rules = ChannelRules.of(new Settings(Map.of("requestsPerSecond", "10")));
        Allowance allowance = new Allowance();
        long start = System.nanoTime();
        long later = start + Duration.ofMillis(100).toNanos();
        for (int i = 0; i < 10; i++) {
            allowance.enter(rules, start);
        }

        assertThatThrownBy(() -> allowance.enter(rules, start)).hasMessageContaining("10 requests a second");
        allowance.enter(rules, later);
        assertThatThrownBy(() -> allowance.enter(rules, later)).isInstanceOf(HttpRefusal.class);
    }
}
