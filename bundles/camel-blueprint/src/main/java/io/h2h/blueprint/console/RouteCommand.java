package io.h2h.blueprint.console;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.h2h.blueprint.RouteInfo;
import io.h2h.blueprint.Routes;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.Action;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.table.ShellTable;
import org.jspecify.annotations.Nullable;

/** A command that answers with routes, as a table or as JSON. */
abstract class RouteCommand implements Action {
    private static final Pattern STEERS_TERMINALS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    @Reference
    Routes routes;

    @Option(name = "--json", description = "Print JSON")
    boolean json;

    abstract List<RouteInfo> run() throws Exception;

    @Override
    public final @Nullable Object execute() throws Exception {
        List<RouteInfo> answer;
        try {
            answer = run();
        } catch (IllegalArgumentException e) {
            String line = safe(String.valueOf(e.getMessage()));
            throw new CommandException("Error: " + line, line);
        }
        if (json) {
            JsonMapper mapper = JsonMapper.builder()
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .build();
            System.out.println(mapper.writeValueAsString(answer));
            // Jackson's one type factory would keep this bundle's record.
            mapper.getTypeFactory().clearCache();
        } else {
            printTable(answer);
        }
        return null;
    }

    private static void printTable(List<RouteInfo> answer) {
        ShellTable table = new ShellTable().forceAscii();
        List.of("Id", "Owner", "From", "State", "Detail").forEach(table::column);
        for (RouteInfo route : answer) {
            table.addRow()
                    .addContent(Stream.of(route.id(), route.owner(), route.from(), route.state(), route.detail())
                            .map(RouteCommand::safe)
                            .toArray());
        }
        table.print(System.out);
    }

    private static String safe(String text) {
        return STEERS_TERMINALS.matcher(text).replaceAll(" ");
    }
}
