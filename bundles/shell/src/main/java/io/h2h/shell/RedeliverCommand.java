package io.h2h.shell;

import io.h2h.host.operator.DeadLetters;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:redeliver}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "redeliver", description = "Delivers a report again, byte for byte")
public final class RedeliverCommand extends FileActionCommand {
    @Option(name = "--report", description = "Its number among the file's reports, from 1; the latest by default")
    @Nullable
    String report;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        say(
                out,
                service(DeadLetters.class)
                        .redeliver(
                                fileId,
                                report == null ? null : number("--report", report, Integer.MAX_VALUE),
                                actor()));
    }
}
