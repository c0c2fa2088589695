package io.h2h.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.config.ConfigResolver;
import io.h2h.shell.upgrade.UpgradeFailure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.apache.felix.service.command.Process;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.ShellUtil;
import org.jspecify.annotations.Nullable;

/** What all commands share: the output, the user, the session's folder, and failures as one line. */
abstract class GatewayCommand implements Action {
    static final String SCOPE = "h2h";

    @Reference
    Session session;

    @Reference
    ConfigResolver config;

    abstract void run(PrintStream out) throws CommandException, IOException;

    @Override
    public final @Nullable Object execute() throws CommandException, IOException {
        // System.out leads elsewhere on each thread, and a check prints from several.
        Process process = Process.Utils.current();
        PrintStream console = process == null ? System.out : process.out();
        // UTF-8 whatever the server's locale, so that an export can be applied again.
        PrintStream out = new PrintStream(new BufferedOutputStream(console), false, UTF_8);
        try {
            run(out);
            return null;
        } catch (GatewayException e) {
            throw failure(e.problem().code() + " " + e.problem().sentence());
        } catch (IllegalArgumentException | UpgradeFailure e) {
            throw failure(String.valueOf(e.getMessage()));
        } finally {
            out.flush();
        }
    }

    /** Karaf prints it with no stack trace, and ends with a failing status. */
    static CommandException failure(String sentence) {
        String line = Terminals.safe(sentence);
        return new CommandException("Error: " + line, line);
    }

    static String actor() {
        String user = ShellUtil.getCurrentUserName();
        return user == null ? "console" : user;
    }

    /** Two operators must be told apart. */
    static String namedActor() throws CommandException {
        if (ShellUtil.getCurrentUserName() == null) {
            throw failure("Log in under your own name for this.");
        }
        return actor();
    }

    /** Parsed here because Karaf cannot always convert a typed number itself. */
    static int number(String what, String text, int max) throws CommandException {
        Integer number = Ints.tryParse(text);
        if (number == null || number < 1 || number > max) {
            throw failure(what + " must be a number from 1 to " + max + ", not " + Problem.quote(text) + ".");
        }
        return number;
    }

    static LocalDate day(String what, String text) throws CommandException {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw failure(what + " must be a date such as 2027-01-31, not " + Problem.quote(text) + ".");
        }
    }

    LocalFile file(String name) {
        return new LocalFile(session.currentDir().resolve(name).normalize());
    }

    /** A known partner, from the option or from a {@code --partner P} after the arguments, where Karaf reads no options. */
    @Nullable
    String partnerOf(@Nullable String option, List<String> rest) throws CommandException {
        if (!rest.isEmpty()
                && (option != null || rest.size() != 2 || !rest.get(0).equals("--partner"))) {
            throw failure(
                    "Only --partner P may follow the arguments, not " + Problem.quote(String.join(" ", rest)) + ".");
        }
        String id = rest.isEmpty() ? option : rest.get(1);
        requirePartner(id);
        return id;
    }

    void requirePartner(@Nullable String id) throws CommandException {
        if (id != null && config.partner(id).isEmpty()) {
            throw failure("There is no partner " + Problem.quote(id) + "; h2h:partners lists them.");
        }
    }
}
