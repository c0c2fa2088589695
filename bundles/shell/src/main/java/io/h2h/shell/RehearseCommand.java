package io.h2h.shell;

import io.h2h.host.config.Partner;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Rehearsals;
import io.h2h.host.operator.Rehearsals.RehearsedFile;
import io.h2h.shell.upgrade.BundleId;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;
import org.jspecify.annotations.Nullable;

/** {@code h2h:rehearse}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "rehearse",
        description = "Runs a partner's recent files through a candidate's intake, and lists what would differ")
public final class RehearseCommand extends TableOrJsonCommand {
    private static final int MAX_FILES = 100;

    @Reference
    Rehearsals rehearsals;

    @Reference
    Operations operations;

    @Reference
    ConfigEditor editor;

    @Option(name = "--partner", required = true, description = "Whose files are run")
    @Completion(PartnerCompleter.class)
    String partner = "";

    @Option(name = "--bundle", multiValued = true, description = "BUNDLE/VERSION; by default every installed candidate")
    List<String> bundles = List.of();

    @Option(name = "--config", description = "A YAML file with a draft of the partner; it is not stored")
    @Completion(FileCompleter.class)
    @Nullable
    String draftFile;

    @Option(name = "--files", description = "How many of the newest files")
    String files = "10";

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        requirePartner(partner);
        int count = number("--files", files, MAX_FILES);
        Partner draft = draftFile == null ? null : editor.draft(file(draftFile).text(), partner);
        Set<String> versions = new TreeSet<>(bundles.isEmpty() ? candidates() : bundles);
        if (versions.isEmpty() && draft == null) {
            throw failure("No candidate for " + partner + " is installed on this node; give --bundle or --config.");
        }
        List<RehearsedFile> rehearsed = rehearsals.rehearse(partner, versions, draft, count);
        if (json) {
            Json.print(out, rehearsed);
        } else {
            new RehearsalSummary(versions, rehearsed).print(out);
        }
    }

    private List<String> candidates() {
        return operations.steps().stream()
                .filter(step -> step.state().equals("candidate"))
                .filter(step -> step.partner().isEmpty() || step.partner().equals(partner))
                .map(step -> BundleId.of(step.bundle(), step.version()).toString())
                .toList();
    }
}
