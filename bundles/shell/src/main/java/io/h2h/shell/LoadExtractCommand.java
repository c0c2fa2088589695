package io.h2h.shell;

import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.jspecify.annotations.Nullable;

/** {@code h2h:load-extract}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "load-extract",
        description = "Settles doubts from a CSV of the core's postings")
public final class LoadExtractCommand extends ServiceCommand {
    @Option(
            name = "--complete-from",
            description = "The extract holds every posting from this time, such as 2027-01-04T08:00:00Z")
    @Nullable
    String from;

    @Option(name = "--complete-until", description = "...until this time. Doubts that it lacks are then sent again")
    @Nullable
    String until;

    @Option(name = "--provider", description = "Whose postings the period covers; other providers' doubts stay")
    @Nullable
    String provider;

    @Option(
            name = "--after-restore",
            description = "Also mark as posted what the database believes unsent, held or being sent")
    boolean afterRestore;

    @Argument(name = "file", required = true, description = "A CSV file on this node")
    @Completion(FileCompleter.class)
    String file = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        Reviews reviews = service(Reviews.class);
        Reviews.Period complete = from == null && until == null && provider == null
                ? null
                : new Reviews.Period(time("--complete-from", from), time("--complete-until", until), provider);
        LocalFile extract = file(file);
        try (InputStream csv = extract.open();
                FindingsOutput findings = new FindingsOutput(out, json)) {
            reviews.loadExtract(extract.path().toString(), csv, complete, afterRestore, actor(), findings);
            findings.finish(null);
            if (findings.count(Reviews.Result.CONFLICT) + findings.count(Reviews.Result.UNKNOWN) > 0) {
                throw failure("The extract is loaded, but the payments marked CONFLICT or UNKNOWN need looking into.");
            }
        }
    }

    private static Instant time(String option, @Nullable String text) throws CommandException {
        try {
            return OffsetDateTime.parse(text == null ? "" : text).toInstant();
        } catch (DateTimeParseException e) {
            throw failure(option + " needs a time with its zone, such as 2027-01-04T08:00:00+01:00.");
        }
    }
}
