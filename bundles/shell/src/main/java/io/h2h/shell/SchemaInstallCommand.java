package io.h2h.shell;

import io.h2h.host.operator.ConfigEditor;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.completers.FileCompleter;

/** {@code h2h:schema-install}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "schema-install",
        description = "Installs XML schemas; with no argument, lists the installed ones")
public final class SchemaInstallCommand extends TableOrJsonCommand {
    @Reference
    ConfigEditor editor;

    @Argument(name = "paths", multiValued = true, description = "XSD files, or folders of them, on this node")
    @Completion(FileCompleter.class)
    List<String> paths = List.of();

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<String> namespaces = paths.isEmpty() ? editor.schemaNamespaces() : install(schemaFiles());
        if (json) {
            Json.print(out, namespaces);
            return;
        }
        boolean drafted = !paths.isEmpty() && editor.onlyDrafts();
        Table table = new Table(drafted ? "Namespace" : "Installed namespace").whenEmpty("No schemas are installed.");
        namespaces.forEach(table::row);
        table.print(out);
        if (drafted) {
            out.println("Nothing has changed yet. Each new schema is a draft for a second person: h2h:config-drafts");
        }
    }

    /** Each schema stands alone, so a bad one does not keep the others out. */
    private List<String> install(List<LocalFile> schemas) throws CommandException, IOException {
        List<String> namespaces = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (LocalFile schema : schemas) {
            try {
                namespaces.add(editor.installSchema(schema.bytes(), actor()));
            } catch (IllegalArgumentException e) {
                refusals.add(schema.path() + ": " + e.getMessage());
            } catch (CommandException e) {
                refusals.add(String.valueOf(e.getMessage()));
            }
        }
        if (!refusals.isEmpty()) {
            throw failure((editor.onlyDrafts() ? "Drafted " : "Installed ") + namespaces.size() + " of "
                    + schemas.size() + " schemas. " + String.join(" ", refusals));
        }
        return namespaces;
    }

    private List<LocalFile> schemaFiles() throws CommandException, IOException {
        List<LocalFile> schemas = new ArrayList<>();
        for (String name : paths) {
            LocalFile named = file(name);
            schemas.addAll(Files.isDirectory(named.path()) ? schemasIn(named.path()) : List.of(named));
        }
        return schemas;
    }

    private static List<LocalFile> schemasIn(Path folder) throws CommandException, IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            List<LocalFile> schemas = entries.filter(
                            path -> path.toString().toLowerCase(Locale.ROOT).endsWith(".xsd"))
                    .sorted()
                    .map(LocalFile::new)
                    .toList();
            if (schemas.isEmpty()) {
                throw failure("There is no .xsd file in " + folder + ".");
            }
            return schemas;
        }
    }
}
