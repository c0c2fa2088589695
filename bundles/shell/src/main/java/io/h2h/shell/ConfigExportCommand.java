package io.h2h.shell;

import io.h2h.host.operator.ConfigEditor;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:config-export}. */
@Service
@Command(scope = GatewayCommand.SCOPE, name = "config-export", description = "Prints the configuration as YAML")
public final class ConfigExportCommand extends GatewayCommand {
    @Reference
    ConfigEditor editor;

    @Argument(name = "partner", description = "Only this partner; otherwise the bank and all partners")
    @Completion(PartnerCompleter.class)
    @Nullable
    String partner;

    @Override
    void run(PrintStream out) throws CommandException {
        requirePartner(partner);
        out.print(editor.export(partner));
    }
}
