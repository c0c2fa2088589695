package io.h2h.acknack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.OutputStream;

/** XML in UTF-8, written a block at a time. Characters that XML cannot hold are replaced. */
final class XmlOutput {
    private static final int BLOCK_BYTES = 32 * 1024;
    /** The attribute escaper, because it also keeps tabs and line ends from being normalised by the reader. */
    private static final Escaper ESCAPER = XmlEscapers.xmlAttributeEscaper();

    private final OutputStream out;
    private final byte[] block = new byte[BLOCK_BYTES];
    private int filled;

    XmlOutput(OutputStream out) {
        this.out = out;
    }

    /** For our own constants, which are ASCII: the deprecated call copies them with no encoder and no allocation. */
    @SuppressWarnings("deprecation")
    XmlOutput markup(String markup) throws IOException {
        markup.getBytes(0, markup.length(), block, reserve(markup.length()));
        return this;
    }

    /** For text that is already cut to one of ISO's lengths, and so fits a block. */
    XmlOutput text(String text) throws IOException {
        byte[] bytes = ESCAPER.escape(text).getBytes(UTF_8);
        System.arraycopy(bytes, 0, block, reserve(bytes.length), bytes.length);
        return this;
    }

    XmlOutput element(String name, String text) throws IOException {
        return markup("<")
                .markup(name)
                .markup(">")
                .text(text)
                .markup("</")
                .markup(name)
                .markup(">");
    }

    void drain() throws IOException {
        out.write(block, 0, filled);
        filled = 0;
    }

    /** Where in the block that many bytes go. */
    private int reserve(int length) throws IOException {
        if (filled + length > block.length) {
            drain();
        }
        filled += length;
        return filled - length;
    }
}
