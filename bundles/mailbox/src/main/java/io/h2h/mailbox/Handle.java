package io.h2h.mailbox;

import io.h2h.store.ContentReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** Something that a client has open. */
sealed interface Handle {
    Entry entry();

    /** A folder, read a page at a time. */
    final class Listing implements Handle {
        private final Entry entry;
        private final Function<String, List<Entry>> pageAfter;
        private String lastName = "";

        Listing(Entry entry, Function<String, List<Entry>> pageAfter) {
            this.entry = entry;
            this.pageAfter = pageAfter;
        }

        @Override
        public Entry entry() {
            return entry;
        }

        /** Empty at the end. */
        List<Entry> next() {
            List<Entry> page = pageAfter.apply(lastName);
            if (!page.isEmpty()) {
                lastName = page.get(page.size() - 1).name();
            }
            return page;
        }
    }

    /** A stored file, read at any offset. */
    record Download(Entry entry, ContentReader content) implements Handle {
        /** Returns the number of bytes, which is less than asked only at the end of the file. */
        int read(long offset, byte[] into, int start, int length) throws IOException {
            content.seek(offset);
            return content.readNBytes(into, start, length);
        }
    }

    /** A file being written. */
    final class Upload implements Handle {
        private final Place place;
        private final Spool spool;
        private final boolean append;
        private boolean changed;

        /** A file that is opened again, and not emptied, is new only once it is written to. */
        Upload(Place place, Spool spool, boolean append, boolean reopened) {
            this.place = place;
            this.spool = spool;
            this.append = append;
            this.changed = !reopened;
        }

        @Override
        public Entry entry() {
            return Entry.file(place.name(), spool.size(), Instant.now());
        }

        Place place() {
            return place;
        }

        Spool spool() {
            return spool;
        }

        boolean changed() {
            return changed;
        }

        void write(long offset, ByteBuffer bytes) throws IOException {
            changed = true;
            // Clients that append send either the true offset or none. One beyond the end must still show as a hole.
            spool.write(append ? Math.max(offset, spool.end()) : offset, bytes);
        }

        void resize(long size) throws IOException {
            if (size != spool.size()) {
                changed = true;
                spool.resize(size);
            }
        }
    }
}
