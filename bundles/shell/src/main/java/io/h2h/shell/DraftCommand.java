package io.h2h.shell;

import io.h2h.host.operator.ConfigDrafts;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.support.CommandException;

/** A command about drafts or changes of the configuration. */
abstract class DraftCommand extends ServiceCommand {
    ConfigDrafts drafts() throws CommandException {
        return service(ConfigDrafts.class);
    }

    static int numberOf(String text) throws CommandException {
        return number("A draft or change", text, Integer.MAX_VALUE);
    }

    void announce(PrintStream out, ConfigDrafts.Draft draft) throws IOException {
        if (json) {
            Json.print(out, draft);
            return;
        }
        draft.changes().forEach(change -> out.println(Terminals.safe(change)));
        out.println("Draft " + draft.id() + " waits for a second person: h2h:config-publish " + draft.id());
    }
}
