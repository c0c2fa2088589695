package io.h2h.flows.content;

import com.google.common.collect.AbstractIterator;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The files of a zip, as streams. Each is valid until the next is asked for. */
final class ZipEntries extends AbstractIterator<Fragment> {
    /** What desktops add to an archive unasked. */
    private static final Pattern LITTER = Pattern.compile("(.*/)?(__MACOSX/.*|\\.DS_Store|Thumbs\\.db|desktop\\.ini)");

    private final Limits limits;
    private final ZipEnd source;
    private final ZipInputStream zip;
    private int entries;
    private long unpacked;

    ZipEntries(InputStream packed, Limits limits) {
        this.limits = limits;
        this.source = new ZipEnd(packed);
        // The format's own charset, for names that are not flagged as UTF-8.
        this.zip = new ZipInputStream(source, Charset.forName("IBM437"));
    }

    @Override
    protected @Nullable Fragment computeNext() {
        try {
            while (true) {
                new Entry(entries).transferTo(OutputStream.nullOutputStream());
                ZipEntry entry = zip.getNextEntry();
                if (entry == null) {
                    source.requireListing(entries);
                    return endOfData();
                }
                if (++entries > limits.zipEntries()) {
                    throw Limits.reached("zipEntries", limits.zipEntries());
                }
                if (!entry.isDirectory() && !LITTER.matcher(entry.getName()).matches()) {
                    return new Fragment(
                            new StreamBody(new Entry(entries), limits.bodyBytes()), unpacked, 0, entry.getName());
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw damaged(e);
        }
    }

    private static GatewayException damaged(Exception cause) {
        return Values.malformed("The zip is damaged, cut short, or has a password: " + cause.getMessage() + ".");
    }

    private final class Entry extends InputStream {
        private final int number;

        Entry(int number) {
            this.number = number;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            if (number != entries) {
                throw new IllegalStateException("The flow reads an entry of a zip after the split has left it");
            }
            try {
                int read = zip.read(bytes, offset, length);
                unpacked += Math.max(read, 0);
                if (unpacked > limits.zipBytes()) {
                    throw Limits.reached("zipBytes", limits.zipBytes());
                }
                return read;
            } catch (IOException e) {
                throw damaged(e);
            }
        }
    }
}
