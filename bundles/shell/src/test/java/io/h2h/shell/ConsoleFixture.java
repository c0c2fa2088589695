package io.h2h.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Set;
import javax.security.auth.Subject;
import org.apache.felix.gogo.runtime.threadio.ThreadIOImpl;
import org.apache.karaf.jaas.boot.principal.UserPrincipal;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.impl.action.command.ManagerImpl;
import org.apache.karaf.shell.impl.console.SessionFactoryImpl;
import org.apache.karaf.shell.support.CommandException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Karaf's own shell, with the commands registered and a user logged in as over SSH. */
abstract class ConsoleFixture {
    final ScriptedGateway gateway = new ScriptedGateway();
    final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final ThreadIOImpl threadIo = new ThreadIOImpl();
    SessionFactoryImpl shell;
    ManagerImpl commands;

    @TempDir
    Path folder;

    @BeforeEach
    void startShell() {
        threadIo.start();
        shell = new SessionFactoryImpl(threadIo);
        shell.register(gateway);
        commands = new ManagerImpl(shell, shell);
        shell.register(commands);
        List.of(
                        StepsCommand.class,
                        PartnersCommand.class,
                        FilesCommand.class,
                        TraceCommand.class,
                        ConfigApplyCommand.class,
                        ConfigExportCommand.class,
                        SchemaInstallCommand.class,
                        CheckCommand.class,
                        PartnerCompleter.class,
                        FileIdCompleter.class,
                        StateCompleter.class)
                .forEach(commands::register);
    }

    @AfterEach
    void stopShell() {
        shell.stop();
        threadIo.stop();
    }

    String run(String command) throws Exception {
        output.reset();
        PrintStream out = new PrintStream(output, true, UTF_8);
        Subject user = new Subject(true, Set.of(new UserPrincipal("olga")), Set.of(), Set.of());
        try (Session session = shell.create(InputStream.nullInputStream(), out, out)) {
            session.currentDir(folder);
            Subject.doAs(user, (PrivilegedExceptionAction<Object>) () -> session.execute(command));
        } catch (PrivilegedActionException e) {
            throw e.getException();
        }
        return output.toString(UTF_8);
    }

    JsonNode json(String command) throws Exception {
        return parse(run(command));
    }

    static JsonNode parse(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    void assertFails(String command, String sentence) {
        assertThatThrownBy(() -> run(command))
                .isInstanceOfSatisfying(
                        CommandException.class,
                        failure -> assertThat(failure.getNiceHelp())
                                .contains(sentence)
                                .hasLineCount(1));
    }
}
