package io.h2h.shell;

import io.h2h.host.operator.Versions;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:retire}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "retire",
        description = "Lets the general step serve a partner whose own step is gone")
public final class RetireCommand extends GatewayCommand {
    @Reference
    Versions versions;

    @Option(name = "--partner", description = "Whose own step it was; required")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Argument(name = "code", required = true, description = "The step's code, or the extension's name")
    String code = "";

    @Argument(index = 1, name = "--partner P", multiValued = true, description = "The option may also come last")
    List<String> rest = List.of();

    @Override
    void run(PrintStream out) throws CommandException {
        String owner = partnerOf(partner, rest);
        if (owner == null) {
            throw failure("Say whose step it was, with --partner.");
        }
        versions.retire(code, owner, actor());
        out.println(Terminals.safe(owner + "'s own " + code + " is retired; the general one serves from now on."));
    }
}
