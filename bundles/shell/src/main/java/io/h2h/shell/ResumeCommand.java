package io.h2h.shell;

import io.h2h.host.operator.PostingControl;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:resume}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "resume",
        description = "Lifts the pause of all posting, or of one partner's")
public final class ResumeCommand extends ServiceCommand {
    @Option(name = "--partner", description = "Only this partner's posting")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        if (partner != null && partner.isEmpty()) {
            throw failure("--partner needs a partner.");
        }
        say(out, service(PostingControl.class).resume(partner, actor()));
    }
}
