package io.h2h.shell;

import io.h2h.host.config.Bank;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.jspecify.annotations.Nullable;

/** {@code h2h:key-import}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "key-import", description = "Adds or updates an OpenPGP key")
public final class KeyImportCommand extends KeyCommand {
    @Option(name = "--partner", description = "Whose public key it is")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Option(name = "--bank", description = "It is a secret key of the bank")
    boolean bank;

    @Option(name = "--passphrase", description = "With --bank: a reference to the passphrase, such as env:NAME")
    @Nullable
    String passphrase;

    @Option(name = "--dry-run", description = "Check it and list the changes, but make none")
    boolean dryRun;

    @Argument(
            name = "key",
            required = true,
            description = "A file on this node; with --bank, a reference such as file:PATH")
    @Completion(FileCompleter.class)
    String key = "";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        if (bank == (partner != null) || (!bank && passphrase != null)) {
            throw failure("Give either --partner P FILE, or --bank [--passphrase REFERENCE] REFERENCE.");
        }
        requirePartner(partner);
        List<String> changes = partner == null
                ? keys().importBankKey(new Bank.SecretKey(key, passphrase), actor(), dryRun)
                : keys().importPartnerKey(partner, file(key).bytes(), actor(), dryRun);
        tell(out, changes, dryRun);
    }
}
