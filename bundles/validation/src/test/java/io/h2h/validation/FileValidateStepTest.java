package io.h2h.validation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileValidateStepTest {
    private final StepRun run = new StepRun();

    @Test
    void contentUpToTheLimitPassesUnchanged() throws Exception {
        run.withSettings(Map.of("maxBytes", "5"));
        assertThat(content("12345").readAllBytes()).asString(UTF_8).isEqualTo("12345");
    }

    @Test
    void contentOverTheLimitIsRejectedHoweverItIsRead() {
        run.withSettings(Map.of("maxBytes", "1"));
        assertThatThrownBy(() -> content("12").readAllBytes()).hasMessageContaining("FILE_005");
        assertThatThrownBy(() -> content("12").skip(2)).hasMessageContaining("FILE_005");
        assertThatThrownBy(() -> {
                    InputStream content = content("12");
                    content.read();
                    content.read();
                })
                .hasMessageContaining("FILE_005");
    }

    @Test
    void emptyContentIsRejected() {
        assertThatThrownBy(() -> content("").readAllBytes()).hasMessageContaining("FILE_004");
        assertThatThrownBy(() -> content("").read()).hasMessageContaining("FILE_004");
    }

    @Test
    void schemasBindUnlessTurnedOff() throws Exception {
        run.withSchema("urn:a", SchemaFactory.newDefaultInstance().newSchema()).withSettings(Map.of("schema", "false"));
        content("a");
        assertThat(run.schema("urn:a")).isEmpty();
        run.withSettings(Map.of());
        content("a");
        assertThat(run.schema("urn:a")).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"maxBytes,0", "maxBytes,2GB", "schema,maybe", "schemas,true"})
    void badSettingsAreRefused(String key, String value) {
        assertThatThrownBy(() -> new FileValidateStep().check(new Settings(Map.of(key, value))))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(key);
    }

    private InputStream content(String text) throws Exception {
        return (InputStream) run.call(new FileValidateStep(), new ByteArrayInputStream(text.getBytes(UTF_8)))
                .getIn()
                .getBody();
    }
}
