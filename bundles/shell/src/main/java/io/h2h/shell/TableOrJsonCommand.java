package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import org.apache.karaf.shell.api.action.Option;

/** A command that answers people with a table and scripts with JSON. */
abstract class TableOrJsonCommand extends GatewayCommand {
    @Option(name = "--json", description = "Print JSON")
    boolean json;

    void say(PrintStream out, String sentence) throws IOException {
        if (json) {
            Json.print(out, Map.of("done", sentence));
        } else {
            out.println(Terminals.safe(sentence));
        }
    }

    void show(PrintStream out, Object value, Table table) throws IOException {
        if (json) {
            Json.print(out, value);
        } else {
            table.print(out);
        }
    }
}
