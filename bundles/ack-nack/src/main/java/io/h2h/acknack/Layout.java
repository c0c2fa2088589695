package io.h2h.acknack;

import io.h2h.host.mapping.XmlElement;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what an ack template's programs give, in one kind of file. Only a layout writes markup. */
interface Layout {
    Body start(@Nullable Object header, Writer out) throws IOException;

    interface Body {
        void add(Object payment) throws IOException;

        void end(@Nullable Object footer) throws IOException;
    }

    interface Piece {
        void write(Object value) throws IOException;
    }

    /** A value that the layout has no place for. The message continues "The program gives". */
    final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Misfit(String what) {
            super(what);
        }
    }

    /** For files in which the header and the footer are written just as a payment is. */
    static Body inSequence(@Nullable Object header, Piece piece) throws IOException {
        if (header != null) {
            piece.write(header);
        }
        return new Body() {
            @Override
            public void add(Object payment) throws IOException {
                piece.write(payment);
            }

            @Override
            public void end(@Nullable Object footer) throws IOException {
                if (footer != null) {
                    piece.write(footer);
                }
            }
        };
    }

    static List<?> listOf(Object value) {
        return value instanceof List<?> items ? items : List.of(value);
    }

    static @Nullable Object dataOf(@Nullable Object value) {
        return value instanceof XmlElement element ? element.data() : value;
    }

    static String textOf(@Nullable Object value) {
        Object data = dataOf(value);
        if (data instanceof Map || data instanceof List) {
            throw new Misfit("a structure where a single value belongs");
        }
        return data == null ? "" : XmlElement.textOf(data);
    }
}
