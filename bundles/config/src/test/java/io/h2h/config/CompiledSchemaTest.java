package io.h2h.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompiledSchemaTest {
    static byte[] xsd(String content) {
        return bytes(
                "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:a'>\n" + content + "</schema>");
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void whatDoesNotCompileIsRefusedWithItsLine() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CompiledSchema.of(xsd("<element name='a' type='nothing'/>")))
                .withMessageStartingWith("Line 2: ")
                .withMessageContaining("nothing");
        assertThatIllegalArgumentException().isThrownBy(() -> CompiledSchema.of(new byte[0]));
        assertThatIllegalArgumentException().isThrownBy(() -> CompiledSchema.of(bytes("<Document/>")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CompiledSchema.of(bytes("<schema xmlns='http://www.w3.org/2001/XMLSchema'/>")))
                .withMessageContaining("targetNamespace");
    }

    @Test
    void otherFilesAndDtdsAreRefused(@TempDir Path folder) throws IOException {
        Path part = Files.write(folder.resolve("part.xsd"), xsd(""));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CompiledSchema.of(xsd("<include schemaLocation='" + part.toUri() + "'/>")))
                .withMessageContaining("accessExternalSchema");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CompiledSchema.of(bytes("<!DOCTYPE schema []>" + Files.readString(part))))
                .withMessageContaining("DOCTYPE");
    }

    @Test
    void theIsoSchemasCompile() throws IOException {
        Path folder = Path.of(System.getProperty("h2h.corpus", ""), "xsd");
        assumeTrue(Files.isDirectory(folder));
        for (String name : List.of("pain.001.001.03", "pain.001.001.09", "pain.002.001.10")) {
            assertThat(CompiledSchema.of(Files.readAllBytes(folder.resolve(name + ".xsd")))
                            .namespace())
                    .isEqualTo("urn:iso:std:iso:20022:tech:xsd:" + name);
        }
    }
}
