package io.h2h.shell;

import io.h2h.host.operator.ConfigDrafts;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:config-drafts}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "config-drafts", description = "Lists the open drafts of configuration")
public final class ConfigDraftsCommand extends ListingCommand {
    @Option(name = "--all", description = "Also those that are decided")
    boolean all;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<ConfigDrafts.Draft> drafts = service(ConfigDrafts.class).drafts(all, limit());
        Table table = new Table("Draft", "State", "By", "At", "Reason", "Changes").whenEmpty("No drafts.");
        for (ConfigDrafts.Draft draft : drafts) {
            table.row(
                    draft.id(),
                    draft.state() + " " + draft.decidedBy(),
                    draft.draftedBy(),
                    Wording.time(draft.draftedAt()),
                    draft.reason(),
                    String.join(" ", draft.changes()));
        }
        list(out, drafts, table);
    }
}
