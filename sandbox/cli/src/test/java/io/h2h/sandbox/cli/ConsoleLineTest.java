package io.h2h.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class ConsoleLineTest {
    @TempDir
    Path folder;

    @Test
    void quotesEveryArgument() {
        assertThat(ConsoleLine.of(List.of("echo", "--json", "a b", "0010", "$HOME | x", ""), folder))
                .isEqualTo("echo '--json' 'a b' '0010' '$HOME | x' ''");
    }

    @Test
    void escapesQuotesAndBackslashesOutsideTheQuotes() {
        assertThat(ConsoleLine.of(List.of("h2h:trace", "it's", "a\\"), folder))
                .isEqualTo("h2h:trace 'it'\\''s' 'a'\\\\''");
    }

    @Test
    void passesOneLineOfShellLanguageAsItIs() {
        assertThat(ConsoleLine.of(List.of("bundle:list | grep h2h"), folder)).isEqualTo("bundle:list | grep h2h");
    }

    @Test
    void makesRelativeFilesAbsolute() throws IOException {
        Path file = Files.createFile(folder.resolve("ACME"));

        assertThat(ConsoleLine.of(List.of("h2h:check --partner ACME ACME"), folder))
                .isEqualTo("h2h:check '--partner' 'ACME' '" + file + "'");
        assertThat(ConsoleLine.of(List.of("bundle:install", "file:ACME"), folder))
                .isEqualTo("bundle:install 'file:" + file + "'");
    }

    @Test
    void leavesANameThatOnlyHappensToBeAFile() throws IOException {
        Files.createFile(folder.resolve("h2h"));

        assertThat(ConsoleLine.of(List.of("feature:install", "h2h"), folder)).isEqualTo("feature:install 'h2h'");
    }

    @Test
    void optionsAfterTheCommandBelongToIt() {
        CommandLine.ParseResult parsed =
                Main.commandLine().parseArgs("console", "--dir", "d", "h2h:files", "--json", "--help", "--dir", "@x");

        assertThat(((ConsoleCommand) parsed.subcommand().commandSpec().userObject()).words)
                .containsExactly("h2h:files", "--json", "--help", "--dir", "@x");
    }
}
