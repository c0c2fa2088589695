package io.h2h.shell;

import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Operations;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:files}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "files", description = "Lists files, newest first")
public final class FilesCommand extends TableOrJsonCommand {
    private static final int MAX_LIMIT = 10_000;

    @Reference
    Operations operations;

    @Option(name = "--partner", description = "Only this partner's files")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--state", description = "Only files in this state")
    @Completion(StateCompleter.class)
    @Nullable
    String state;

    @Option(name = "--limit", description = "How many files at most")
    String limit = "50";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        int count = number("--limit", limit, MAX_LIMIT);
        List<FileInfo> files = operations.files(partner, state == null ? null : stateNamed(state), count);
        Table table = new Table(
                        "Id",
                        "Partner",
                        "Name",
                        "Received",
                        "State",
                        "Status",
                        "Payments",
                        "In doubt",
                        "Reports",
                        "Why")
                .whenEmpty("No files.");
        for (FileInfo file : files) {
            table.row(
                    file.id(),
                    file.partnerId(),
                    file.name(),
                    Wording.time(file.receivedAt()),
                    file.state(),
                    file.status(),
                    Wording.counts(file.counts()),
                    file.inDoubt(),
                    file.reportsDelivered(),
                    why(file));
        }
        show(out, files, table);
    }

    /** A rejected file can wait too: for its report to be delivered. */
    private static String why(FileInfo file) {
        String waiting = file.waitingFor() == null ? "" : "Waiting: " + Wording.cause(file.waitingFor());
        return (waiting + " " + Wording.cause(file.reason())).strip();
    }

    private static FileState stateNamed(String name) throws CommandException {
        return Arrays.stream(FileState.values())
                .filter(known -> known.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> failure("--state must be one of " + Arrays.toString(FileState.values()) + "."));
    }
}
