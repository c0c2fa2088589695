package io.h2h.store;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.InputStream;

/** Reads committed content a chunk at a time, and holds no connection in between. */
public final class ContentReader extends InputStream {
    private final Database database;
    private final long id;
    private final long size;
    private long position;
    private byte[] chunk = new byte[0];
    private long chunkNumber = -1;

    public ContentReader(Database database, long id, long size) {
        this.database = database;
        this.id = id;
        this.size = size;
    }

    public void seek(long newPosition) {
        position = newPosition;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (position >= size) {
            return length == 0 ? 0 : -1;
        }
        long wanted = position / ContentWriter.CHUNK_BYTES;
        if (wanted != chunkNumber) {
            chunk = database.apart(tx -> tx.first(
                            "SELECT bytes FROM content_chunk WHERE content_id = ? AND chunk_no = ?",
                            row -> row.getBytes(1),
                            id,
                            (int) wanted))
                    .orElseThrow(
                            () -> new GatewayException(ErrorCode.SYS_004, "Stored content " + id + " is incomplete."));
            chunkNumber = wanted;
        }
        int start = (int) (position % ContentWriter.CHUNK_BYTES);
        int count = Math.min(length, chunk.length - start);
        System.arraycopy(chunk, start, bytes, offset, count);
        position += count;
        return count;
    }
}
