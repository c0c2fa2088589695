package io.h2h.mailbox;

import io.h2h.mailbox.Handle.Download;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.sftp.common.SftpConstants;

/** Replies in SFTP version 3. Each starts with room for its length, which {@link #framed} fills in. */
final class Replies {
    static final String POSIX_RENAME = "posix-rename@openssh.com";

    private static final int MAX_READ_BYTES = 255 * 1024;
    private static final int FOLDER_MODE = SftpConstants.S_IFDIR | 0700;
    // Clients copy the mode, so a report is not marked read-only.
    private static final int FILE_MODE = SftpConstants.S_IFREG | 0600;
    private static final DateTimeFormatter LISTED_TIME =
            DateTimeFormatter.ofPattern("MMM ppd HH:mm", Locale.US).withZone(ZoneOffset.UTC);

    private Replies() {}

    static Buffer version() {
        Buffer reply = start(SftpConstants.SSH_FXP_VERSION, SftpConstants.SFTP_V3, 0);
        reply.putString(POSIX_RENAME);
        reply.putString("1");
        return reply;
    }

    static Buffer done(int id) {
        return status(id, SftpConstants.SSH_FX_OK, "Success");
    }

    static Buffer status(int id, int status, String sentence) {
        Buffer reply = start(SftpConstants.SSH_FXP_STATUS, id, 0);
        reply.putInt(status);
        reply.putString(sentence);
        reply.putString("en");
        return reply;
    }

    /** Four bytes long, since some clients miscount longer ones. */
    static Buffer handle(int id, int number) {
        Buffer reply = start(SftpConstants.SSH_FXP_HANDLE, id, 0);
        reply.putInt(Integer.BYTES);
        reply.putInt(number);
        return reply;
    }

    static Buffer data(int id, Download file, long offset, long wanted) throws IOException {
        if (offset < 0 || offset >= file.entry().sizeBytes()) {
            return end(id);
        }
        int length =
                (int) Math.min(Math.min(wanted, MAX_READ_BYTES), file.entry().sizeBytes() - offset);
        Buffer reply = start(SftpConstants.SSH_FXP_DATA, id, length);
        reply.putInt(length);
        reply.wpos(reply.wpos() + file.read(offset, reply.array(), reply.wpos(), length));
        return reply;
    }

    static Buffer attributes(int id, Entry entry) {
        Buffer reply = start(SftpConstants.SSH_FXP_ATTRS, id, 0);
        putAttributes(reply, entry);
        return reply;
    }

    static Buffer path(int id, String path) {
        Buffer reply = start(SftpConstants.SSH_FXP_NAME, id, 0);
        reply.putInt(1);
        reply.putString(path);
        reply.putString(path);
        reply.putInt(0);
        return reply;
    }

    static Buffer page(int id, List<Entry> entries) {
        if (entries.isEmpty()) {
            return end(id);
        }
        Buffer reply = start(SftpConstants.SSH_FXP_NAME, id, 0);
        reply.putInt(entries.size());
        for (Entry entry : entries) {
            reply.putString(entry.name());
            reply.putString(String.format(
                    Locale.ROOT,
                    "%s   1 partner  partner  %10d %s %s",
                    entry.isFolder() ? "drwx------" : "-rw-------",
                    entry.sizeBytes(),
                    LISTED_TIME.format(entry.modified()),
                    entry.name()));
            putAttributes(reply, entry);
        }
        return reply;
    }

    static Buffer framed(Buffer reply) {
        int end = reply.wpos();
        reply.wpos(0);
        reply.putInt(end - (long) Integer.BYTES);
        reply.wpos(end);
        return reply;
    }

    private static Buffer end(int id) {
        return status(id, SftpConstants.SSH_FX_EOF, "End of file");
    }

    private static Buffer start(int type, int id, int dataBytes) {
        Buffer reply = new ByteArrayBuffer(64 + dataBytes, false);
        reply.putInt(0);
        reply.putByte((byte) type);
        reply.putInt(id);
        return reply;
    }

    private static void putAttributes(Buffer reply, Entry entry) {
        reply.putInt(SftpConstants.SSH_FILEXFER_ATTR_SIZE
                | SftpConstants.SSH_FILEXFER_ATTR_PERMISSIONS
                | SftpConstants.SSH_FILEXFER_ATTR_ACMODTIME);
        reply.putLong(entry.sizeBytes());
        reply.putInt(entry.isFolder() ? FOLDER_MODE : FILE_MODE);
        reply.putUInt(entry.modified().getEpochSecond());
        reply.putUInt(entry.modified().getEpochSecond());
    }
}
