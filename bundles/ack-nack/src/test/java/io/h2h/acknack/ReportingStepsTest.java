package io.h2h.acknack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.ReportFormat;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Partner;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportingStepsTest {
    private static final Report REPORT = Reports.mixed("CSV");
    private static final ChannelConfig DROP =
            new ChannelConfig("ACME", "drop", "directory", true, "PAYMENT", Settings.NONE);

    private final StepRun run = new StepRun()
            .withExtension(ReportFormat.class, "pain002", new Pain002Format())
            .withExtension(ReportFormat.class, "csv", new CsvFormat())
            .withProperty(
                    FileScope.PROPERTY,
                    new FileScope(
                            null,
                            new Partner("ACME", "Acme", true, Set.of(), List.of(), List.of(DROP), List.of()),
                            null,
                            "drop"));

    @Test
    void theFormatGivesTheFileItsExtension() throws Exception {
        assertThat(generate(new TransformAckStep(new NoDefinitions())).name()).isEqualTo("pay.7.final.xml");
        run.withSettings(Map.of("format", "csv"));
        assertThat(generate(new TransformAckStep(new NoDefinitions())).name()).isEqualTo("pay.7.final.csv");
    }

    @Test
    void aPartialReportListsOnlyExceptionsButCountsAll() throws Exception {
        String partial = text(generate(new PartialAckEndpoint(new NoDefinitions())));
        assertThat(partial)
                .contains("F-B", "F-D", "<OrgnlNbOfTxs>4<", "<DtldSts>ACSC")
                .doesNotContain("F-A", "F-C");
        assertThat(text(generate(new TransformAckStep(new NoDefinitions())))).contains("F-A", "F-B", "F-C", "F-D");
        run.withSettings(Map.of("list", "exceptions"));
        assertThat(text(generate(new TransformAckStep(new NoDefinitions())))).isEqualTo(partial);
    }

    @Test
    void aReportWaitsForAMissingFormatOrChannel() {
        run.withSettings(Map.of("format", "mt199"));
        assertThatThrownBy(() -> generate(new TransformAckStep(new NoDefinitions())))
                .hasMessageContaining("SYS_001");
        assertThatThrownBy(() -> run.call(new DeliverAckStep(), new ReportFile("a", out -> {})))
                .hasMessageContaining("SYS_001");
    }

    @Test
    void aReportGoesBackByTheChannelOfItsFile() throws Exception {
        Map<ChannelConfig, ReportFile> delivered = new HashMap<>();
        ReportFile file = generate(new TransformAckStep(new NoDefinitions()));
        run.withExtension(ReportChannel.class, "directory", delivered::put).call(new DeliverAckStep(), file);
        assertThat(delivered).isEqualTo(Map.of(DROP, file));
    }

    @ParameterizedTest
    @CsvSource({"list,some", "format,''", "fromat,csv"})
    void badSettingsAreRefused(String key, String value) {
        Settings settings = new Settings(Map.of(key, value));
        assertThatThrownBy(() -> new TransformAckStep(new NoDefinitions()).check(settings))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(key);
        assertThatThrownBy(() -> new DeliverAckStep().check(settings)).isInstanceOf(InvalidSetting.class);
    }

    private ReportFile generate(Processor step) throws Exception {
        return ReportFile.of(run.call(step, REPORT));
    }

    private static String text(ReportFile file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        file.content().writeTo(out);
        return out.toString(UTF_8);
    }
}
