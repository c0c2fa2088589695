package io.h2h.shell;

import io.h2h.host.operator.ConfigDrafts;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-history}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "config-history",
        description = "Lists the changes of configuration, newest first")
public final class ConfigHistoryCommand extends ListingCommand {
    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<ConfigDrafts.Change> changes = service(ConfigDrafts.class).history(null, limit());
        Table table = new Table("Change", "At", "Drafted by", "Published by", "Changes").whenEmpty("No changes.");
        for (ConfigDrafts.Change change : changes) {
            table.row(
                    change.id(),
                    Wording.time(change.at()),
                    change.draftedBy(),
                    change.publishedBy(),
                    String.join(" ", change.changes()));
        }
        list(out, changes, table);
    }
}
