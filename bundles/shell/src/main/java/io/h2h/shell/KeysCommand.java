package io.h2h.shell;

import io.h2h.host.operator.Keys;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:keys}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "keys", description = "Lists the bank's and the partners' OpenPGP keys")
public final class KeysCommand extends KeyCommand {
    @Option(name = "--partner", description = "Only this partner's")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--retired", description = "The keys that were removed from the configuration")
    boolean retired;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        List<Keys.Key> found = retired ? keys().retired(partner) : keys().list(partner);
        Table table = new Table("Owner", "Fingerprint", "Kind", "Algorithm", "Use", "Expires", "State", "Detail")
                .whenEmpty("No keys.");
        for (Keys.Key key : found) {
            Instant expiry = key.expiresAt();
            table.row(
                    Objects.requireNonNullElse(key.partnerId(), "(bank)"),
                    key.fingerprint(),
                    key.fingerprint().equals(key.primary()) ? "primary" : "subkey",
                    key.algorithm(),
                    key.use(),
                    expiry == null ? "never" : Wording.time(expiry),
                    key.state(),
                    key.detail());
        }
        show(out, found, table);
    }
}
