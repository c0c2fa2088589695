package io.h2h.shell;

import org.apache.karaf.shell.api.action.Option;

/** A command that answers people with a table and scripts with JSON. */
abstract class TableOrJsonCommand extends GatewayCommand {
    @Option(name = "--json", description = "Print JSON")
    boolean json;
}
