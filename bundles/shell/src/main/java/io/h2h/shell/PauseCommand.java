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

/** {@code h2h:pause}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "pause", description = "Pauses all posting, or one partner's")
public final class PauseCommand extends ServiceCommand {
    @Option(name = "--partner", description = "Only this partner's posting")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--reason", description = "Why")
    String reason = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        say(out, service(PostingControl.class).pause(partner, reason, actor()));
    }
}
