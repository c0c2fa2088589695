package io.h2h.store;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;

/** Stores bytes in chunks, as part of a transaction. Close it before the commit. */
public final class ContentWriter extends OutputStream {
    static final int CHUNK_BYTES = 256 * 1024;

    private static final String INSERT = "INSERT INTO content_chunk VALUES (?, ?, ?)";

    private final Transaction tx;
    private final long id;
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private int chunks;
    private long size;

    public ContentWriter(Transaction tx) {
        this.tx = tx;
        this.id =
                tx.first("SELECT nextval('content_id')", row -> row.getLong(1)).orElseThrow();
    }

    public static void delete(Transaction tx, long contentId) {
        tx.update("DELETE FROM content_chunk WHERE content_id = ?", contentId);
    }

    /** By which a {@link ContentReader} finds the bytes. */
    public long id() {
        return id;
    }

    public long size() {
        return size;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
            int part = Math.min(length - done, CHUNK_BYTES - chunk.size());
            chunk.write(bytes, offset + done, part);
            done += part;
            if (chunk.size() == CHUNK_BYTES) {
                storeChunk();
            }
        }
        size += length;
    }

    @Override
    public void close() {
        if (chunk.size() > 0) {
            tx.later(INSERT, id, chunks++, chunk.toByteArray());
            chunk.reset();
        }
    }

    private void storeChunk() {
        tx.update(INSERT, id, chunks++, chunk.toByteArray());
        chunk.reset();
    }
}
