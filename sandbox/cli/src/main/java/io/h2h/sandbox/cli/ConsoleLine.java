package io.h2h.sandbox.cli;

import io.h2h.sandbox.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the user's words into a line for a node, whose working folder is not the user's. */
final class ConsoleLine {
    private static final Set<String> FILE_COMMANDS = Set.of("config-apply", "schema-install", "check");
    private static final Set<String> OPTIONS_WITH_TEXT = Set.of("--partner", "--name");
    private static final Pattern SHELL_SYNTAX = Pattern.compile("[|;&<>$'\"\\\\(){}\\[\\]\\n]|^\\S+\\s*=");
    private static final String FILE_URL = "file:";

    private ConsoleLine() {}

    static String of(List<String> given, Path workingFolder) {
        if (given.size() == 1 && SHELL_SYNTAX.matcher(given.get(0)).find()) {
            return given.get(0);
        }
        List<String> words = given.size() == 1 ? List.of(given.get(0).strip().split("\\s+", -1)) : given;
        boolean takesFiles = FILE_COMMANDS.contains(words.get(0).replaceFirst("^h2h:", ""));
        List<String> resolved = new ArrayList<>(List.of(words.get(0)));
        for (int i = 1; i < words.size(); i++) {
            String word = words.get(i);
            if (word.isEmpty() || word.startsWith("-") || OPTIONS_WITH_TEXT.contains(words.get(i - 1))) {
                resolved.add(word);
            } else {
                resolved.add(resolve(word, takesFiles, workingFolder));
            }
        }
        return Console.line(resolved);
    }

    /** For other commands a bare word stays: the feature {@code h2h} is not the script {@code ./h2h}. */
    private static String resolve(String word, boolean takesFiles, Path workingFolder) {
        if (word.startsWith(FILE_URL) && !word.startsWith(FILE_URL + "/")) {
            return FILE_URL + workingFolder.resolve(word.substring(FILE_URL.length()));
        }
        Path file = workingFolder.resolve(word);
        boolean looksLikePath = word.contains("/") || (word.contains(".") && Files.isRegularFile(file));
        return (takesFiles || looksLikePath) && Files.exists(file) ? file.toString() : word;
    }
}
