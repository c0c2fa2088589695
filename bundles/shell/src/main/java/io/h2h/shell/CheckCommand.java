package io.h2h.shell;

import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.Operations;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.jspecify.annotations.Nullable;

/** {@code h2h:check}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "check",
        description = "Runs intake on a plain file; stores and posts nothing")
public final class CheckCommand extends TableOrJsonCommand {
    @Reference
    Operations operations;

    @Option(name = "--partner", required = true, description = "Whose profile and accounts apply")
    @Completion(PartnerCompleter.class)
    String partner = "";

    @Option(name = "--name", description = "The name that the partner would give the file; by default its own")
    @Nullable
    String name;

    @Option(name = "--message-type", description = "Chooses the partner's profile")
    String messageType = "PAYMENT";

    @Option(name = "--fail-on-reject", description = "Fail if the file as a whole would be rejected")
    boolean failOnReject;

    @Argument(name = "file", required = true, description = "A payment file on this node, not encrypted")
    @Completion(FileCompleter.class)
    String file = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        LocalFile source = file(file);
        String fileName = name == null ? String.valueOf(source.path().getFileName()) : name;
        try (InputStream content = source.open()) {
            CheckOutput output = json ? new CheckJson(out) : new CheckSummary(out);
            CheckResult result = operations.check(partner, messageType, fileName, content, output::add);
            output.finish(result);
            if (failOnReject && result.rejection() != null) {
                // Karaf prints the first text to standard output, where it would spoil the JSON.
                throw new CommandException("", "The file would be rejected.");
            }
        }
    }
}
