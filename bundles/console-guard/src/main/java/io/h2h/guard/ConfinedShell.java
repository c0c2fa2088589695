package io.h2h.guard;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.karaf.shell.api.console.Command;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.CommandException;
import org.apache.karaf.shell.support.ShellUtil;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.completer.StringsCompleter;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** One {@code h2h:} command to a line. Karaf's ACL still decides who may run which. */
record ConfinedShell(Session session) {
    private static final String SCOPE = "h2h:";
    private static final Set<String> FAREWELLS = Set.of("logout", "exit", "quit");

    @Nullable
    Object execute(String line) throws Exception {
        // Karaf's start-up scripts come this way too. They open with a comment, and are skipped as one.
        if (line.startsWith("//")) {
            return null;
        }
        List<String> words;
        try {
            words = Words.of(line);
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        }
        if (words.isEmpty()) {
            return null;
        }
        if (words.equals(List.of("help"))) {
            commands()
                    .forEach((name, command) ->
                            session.getConsole().printf("%-26s %s%n", name, command.getDescription()));
            return null;
        }
        String name = words.get(0).startsWith(SCOPE) ? words.get(0) : SCOPE + words.get(0);
        if (!commands().containsKey(name)) {
            throw refusal("That is no command that your roles allow; help lists them.");
        }
        // As variables, the words reach the command without being read by Karaf's shell.
        StringBuilder call = new StringBuilder(name);
        for (int i = 1; i < words.size(); i++) {
            session.put("word" + i, words.get(i));
            call.append(" $word").append(i);
        }
        return session.execute(call);
    }

    void converse(Runnable onClose) {
        try {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal((Terminal) session.getTerminal())
                    .completer(new StringsCompleter(() -> commands().keySet()))
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build();
            // That editor opens and saves any file.
            reader.getWidgets().remove(LineReader.EDIT_AND_EXECUTE_COMMAND);
            session.getConsole().println("H2H console. Type help for your commands, and logout to leave.");
            for (String line = next(reader); !FAREWELLS.contains(line.strip()); line = next(reader)) {
                try {
                    execute(line);
                } catch (Exception e) {
                    ShellUtil.logException(session, e);
                }
            }
        } finally {
            session.close();
            onClose.run();
        }
    }

    private static String next(LineReader reader) {
        try {
            return reader.readLine("h2h> ");
        } catch (UserInterruptException e) {
            return Thread.currentThread().isInterrupted() ? "logout" : "";
        } catch (EndOfFileException e) {
            return "logout";
        }
    }

    /** Those that this user may run. */
    private SortedMap<String, Command> commands() {
        SortedMap<String, Command> found = new TreeMap<>();
        for (Command command : session.getRegistry().getCommands()) {
            String name = command.getScope() + ":" + command.getName();
            if (name.startsWith(SCOPE)) {
                found.put(name, command);
            }
        }
        return found;
    }

    private static CommandException refusal(String sentence) {
        return new CommandException("Error: " + sentence, sentence);
    }
}
