package io.h2h.shell;

import io.h2h.shell.upgrade.BundleId;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:promote}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "promote",
        description = "Lets a candidate or a rolled-back version take traffic on all nodes")
public final class PromoteCommand extends BundleVersionCommand {
    @Option(name = "--partner", description = "For this partner only")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Argument(index = 2, name = "--partner P", multiValued = true, description = "The option may also come last")
    List<String> rest = List.of();

    @Override
    void run(PrintStream out) throws CommandException {
        String only = partnerOf(partner, rest);
        BundleId id = BundleId.of(bundle, version);
        if (versions.choices().stream()
                .noneMatch(choice -> id.equals(BundleId.of(choice.bundle(), choice.version())))) {
            throw failure(id + " is neither a candidate nor rolled back; h2h:versions lists those.");
        }
        versions.promote(bundle, version, only, actor());
        tell(out, "is promoted for " + (only == null ? "all partners" : only) + ".");
    }
}
