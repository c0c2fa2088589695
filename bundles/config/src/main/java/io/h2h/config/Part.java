package io.h2h.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MeyersDiffWithLinearSpace;
import io.h2h.host.operator.ConfigDrafts;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the {@link Parts}, before and after a change. Null where it does not exist. */
record Part(String name, @Nullable String before, @Nullable String after) {
    private static final int CONTEXT_LINES = 3;
    /** Comparing takes time by the square of this. */
    private static final int MAX_COMPARED_LINES = 20_000;

    ConfigDrafts.Difference difference() {
        List<String> old = lines(before);
        List<String> wanted = lines(after);
        if (old.isEmpty() || wanted.isEmpty() || old.size() + wanted.size() > MAX_COMPARED_LINES) {
            return new ConfigDrafts.Difference(
                    name,
                    Stream.concat(old.stream().map("-"::concat), wanted.stream().map("+"::concat))
                            .toList());
        }
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                name, name, old, DiffUtils.diff(old, wanted, new MeyersDiffWithLinearSpace<String>()), CONTEXT_LINES);
        // The first two lines name files.
        return new ConfigDrafts.Difference(
                name, removalsFirst(unified.stream().skip(2).toList()));
    }

    /** The algorithm may give a replaced line as an insertion and then a deletion. */
    private static List<String> removalsFirst(List<String> lines) {
        List<String> ordered = new ArrayList<>();
        List<String> added = new ArrayList<>();
        for (String line : lines) {
            if (!line.startsWith("+") && !line.startsWith("-")) {
                ordered.addAll(added);
                added.clear();
            }
            (line.startsWith("+") ? added : ordered).add(line);
        }
        ordered.addAll(added);
        return ordered;
    }

    private List<String> lines(@Nullable String text) {
        if (text == null) {
            return List.of();
        }
        return (name.startsWith(Parts.SCHEMA) ? new String(Base64.getDecoder().decode(text), UTF_8) : text)
                .lines()
                .toList();
    }
}
