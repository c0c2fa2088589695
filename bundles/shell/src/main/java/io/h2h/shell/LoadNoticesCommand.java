package io.h2h.shell;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;

/** {@code h2h:load-notices}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "load-notices",
        description = "Records a CSV of clearing's settlements and returns")
public final class LoadNoticesCommand extends NoticeCommand {
    @Argument(name = "file", required = true, description = "A CSV file on this node")
    @Completion(FileCompleter.class)
    String file = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        LocalFile source = file(file);
        try (InputStream csv = source.open()) {
            tell(out, notices().load(source.path().toString(), csv, namedActor()));
        }
    }
}
