package io.h2h.sandbox.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Prints text that may come from a file, without letting it control the terminal. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n\\t]]");

    private Terminal() {}

    static void result(String text) {
        System.out.println(harmless(text));
    }

    static void progress(String text) {
        System.err.println(harmless(text));
    }

    /** Columns as wide as their content; those named are aligned to the right. */
    static List<String> table(List<List<String>> rows, Set<Integer> rightAligned) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, row.get(column).length(), Math::max);
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column).replace('\n', ' ').replace('\t', ' ');
                String padding = " ".repeat(widths.getOrDefault(column, 0) - cell.length());
                line.append("  ").append(rightAligned.contains(column) ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private static String harmless(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
