package io.h2h.shell;

import java.io.PrintStream;
import java.util.Arrays;
import org.apache.karaf.shell.support.table.ShellTable;

/** A Karaf table whose cells are safe to show. */
final class Table {
    private final ShellTable table = new ShellTable().forceAscii();

    Table(String... headings) {
        for (String heading : headings) {
            table.column(heading);
        }
    }

    /** Names and values, a pair to a line. */
    static Table ofFacts() {
        Table facts = new Table("", "");
        facts.table.noHeaders();
        return facts;
    }

    Table whenEmpty(String sentence) {
        table.emptyTableText(sentence);
        return this;
    }

    Table row(Object... cells) {
        table.addRow()
                .addContent(Arrays.stream(cells)
                        .map(cell -> Terminals.safe(cell.toString()))
                        .toArray());
        return this;
    }

    /** Left out when there is nothing to say. */
    Table fact(String name, String value) {
        return value.isEmpty() ? this : row(name, value);
    }

    void print(PrintStream out) {
        table.print(out);
    }
}
