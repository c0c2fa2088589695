package io.h2h.shell;

import java.util.List;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.StringsCompleter;

/** Completes from choices that are looked up at each key press. */
abstract class ChoiceCompleter implements Completer {
    abstract Stream<String> choices();

    @Override
    public final int complete(Session session, CommandLine line, List<String> candidates) {
        return new StringsCompleter(choices().toList()).complete(session, line, candidates);
    }
}
