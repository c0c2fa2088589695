package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.properties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Postings;
import io.h2h.sandbox.simulator.Simulator;
import io.h2h.testkit.StepRun;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.BundleContext;

/** Nothing here connects to the address in its settings, other than to its own simulator. */
class WiringTest {
    private static final String URL = "url=http://127.0.0.1/FISERVLET/fihttp";

    private final List<Object> arguments = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url=",
                "url=ftp://localhost/",
                "url=http://core.invalid/",
                "url=http://127.0.0.1.invalid/",
                "url=https://user:hunter2@localhost/",
                "url=https://localhost:99999/",
                "password=hunter2",
                "dialect=soap12",
                "maxConnections=0",
                "maxConections=8",
                "responseTimeout=30",
                "connectTimeout=0s",
                "caFile=ca.pem",
                "clockZone=Lagos",
                "header.Bank=01",
                "customData.XferTrnAdd=<a>",
                "error.GF3=VAL_001",
                "error.SYS=FIN_005",
                "error.9999=none"
            })
    void aBadSettingIsNamedWithoutItsSecret(String setting) {
        assertThatThrownBy(() -> FinacleConfig.read(properties(URL, setting)))
                .hasMessageStartingWith("'" + setting.substring(0, setting.indexOf('=')) + "' ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void plainHttpToAnotherHostCanBeAllowed() {
        assertThat(FinacleConfig.read(properties("url=http://core.invalid/fi", "allowPlainHttp=true"))
                        .endpoint()
                        .port())
                .isEqualTo(80);
    }

    @Test
    void onlyAGoodConfigurationRegistersTheProvider(@TempDir Path dir) {
        BundleContext bundle = recording(BundleContext.class);

        new FinacleRegistration(bundle, properties(URL, "dialect=rest")).deactivate();
        new FinacleRegistration(bundle, properties(URL, "password=file:" + dir.resolve("absent"))).deactivate();
        assertThat(arguments).isEmpty();

        new FinacleRegistration(bundle, properties(URL, "service.pid=io.h2h.finacle", "felix.fileinstall.filename=x"))
                .deactivate();
        assertThat(arguments).hasAtLeastOneElementOfType(Finacle.class);
    }

    @Test
    void theStepSendsThroughTheProfilesProvider() throws Exception {
        try (Finacle usual = Fixtures.finacle("http", 0);
                Finacle other = Fixtures.finacle("http", 0)) {
            StepRun run = new StepRun()
                    .withExtension(CoreBankingIntegration.class, "finacle", usual)
                    .withExtension(CoreBankingIntegration.class, "other", other);

            run.call(new PostStep(), recording(Postings.class));
            run.withSettings(Map.of("provider", "other", "batchBooking", "requested"))
                    .call(new PostStep(), recording(Postings.class));

            assertThat(arguments).containsExactly(usual, BatchBooking.NEVER, other, new BatchBooking(false, 100));
        }
    }

    @Test
    void theStepRefusesBadSettings() {
        for (Map<String, Object> bad : List.of(properties("provder=memory"), properties("provider= "))) {
            assertThatThrownBy(() -> new PostStep().check(new Settings(bad))).isInstanceOf(InvalidSetting.class);
        }
    }

    @Test
    void theInquiryEndpointAnswersOnceThereIsAProvider(@TempDir Path dir) throws Exception {
        InquiryEndpoint endpoint = new InquiryEndpoint();
        assertThatThrownBy(() -> new StepRun().call(endpoint, "0010")).hasMessageStartingWith("FIN_007");

        try (Simulator simulator = Simulator.start(0, dir.resolve("ledger"));
                Finacle finacle = Fixtures.finacle("http", simulator.port())) {
            endpoint.provider = finacle;
            assertThat(new StepRun().call(endpoint, "0010").getIn().getBody())
                    .isEqualTo(new AccountInfo("0010", "EUR", new BigDecimal("1000000000")));

            simulator.control("{\"reject\":{\"0010\":\"162\"}}");
            assertThatThrownBy(() -> new StepRun().call(endpoint, "0010"))
                    .hasMessageStartingWith("FIN_007")
                    .hasNoCause();
        }
    }

    private <T> T recording(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, given) -> {
                    arguments.addAll(List.of(given));
                    return null;
                }));
    }
}
