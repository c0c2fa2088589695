package io.h2h.acknack;

import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** A line for each text. A partner's values hold no line ends, so only the template can start another. */
final class TextLayout implements Layout {
    @Override
    public Body start(@Nullable Object header, Writer out) throws IOException {
        return Layout.inSequence(header, value -> {
            for (Object item : Layout.listOf(value)) {
                String line = Layout.textOf(item);
                out.write(line.endsWith("\n") ? line : line + "\n");
            }
        });
    }
}
