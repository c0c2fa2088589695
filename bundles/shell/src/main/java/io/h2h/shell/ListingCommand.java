package io.h2h.shell;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.support.CommandException;

/** A list that may be long. */
abstract class ListingCommand extends ServiceCommand {
    private static final int MAX_LIMIT = 10_000;

    @Option(name = "--limit", description = "How many at most")
    String limit = "200";

    int limit() throws CommandException {
        return number("--limit", limit, MAX_LIMIT);
    }

    void list(PrintStream out, List<?> rows, Table table) throws CommandException, IOException {
        show(out, rows, table);
        if (!json && rows.size() == limit()) {
            out.println("There may be more; raise --limit.");
        }
    }
}
