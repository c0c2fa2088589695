package io.h2h.mailbox;

import io.h2h.host.config.ChannelConfig;
import io.h2h.mailbox.Handle.Download;
import io.h2h.mailbox.Handle.Listing;
import io.h2h.mailbox.Handle.Upload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.BufferException;
import org.apache.sshd.sftp.common.SftpConstants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers requests in SFTP version 3. SSHD's own subsystem is not used: it works on a file system, and offers links,
 * copies and locks that would each have to be shut off.
 */
final class Requests {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    private final MailboxView view;

    Requests(MailboxView view) {
        this.view = view;
    }

    /** A malformed request throws {@link BufferException}, and must end the session: it may have been a write. */
    Buffer answer(ChannelConfig channel, Buffer request) {
        int type = request.getUByte();
        int id = request.getInt();
        try {
            return carryOut(channel, type, id, request);
        } catch (Refusal refusal) {
            String sentence = String.valueOf(refusal.getMessage());
            // OpenSSH's client does not show the sentence, so the partner will ask the bank. Writes fail by the dozen.
            if (refusal.status() == SftpConstants.SSH_FX_FAILURE && !Spool.SPOILED.equals(sentence)) {
                LOG.info("Mailbox {} refused a request: {}", MailboxId.of(channel), sentence);
            }
            return Replies.status(id, refusal.status(), sentence);
        } catch (BufferException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            LOG.warn("Mailbox {} failed at {}", MailboxId.of(channel), SftpConstants.getCommandMessageName(type), e);
            return Replies.status(id, SftpConstants.SSH_FX_FAILURE, "The bank cannot do this now. Try again later.");
        }
    }

    private Buffer carryOut(ChannelConfig channel, int type, int id, Buffer request) throws IOException {
        return switch (type) {
            case SftpConstants.SSH_FXP_INIT -> Replies.version();
            case SftpConstants.SSH_FXP_REALPATH ->
                Replies.path(id, place(request).path());
            case SftpConstants.SSH_FXP_STAT, SftpConstants.SSH_FXP_LSTAT ->
                Replies.attributes(id, view.stat(place(request)));
            case SftpConstants.SSH_FXP_FSTAT ->
                Replies.attributes(id, handle(request, Handle.class).entry());
            case SftpConstants.SSH_FXP_OPEN -> Replies.handle(id, view.openFile(place(request), request.getInt()));
            case SftpConstants.SSH_FXP_OPENDIR -> Replies.handle(id, view.openFolder(place(request)));
            case SftpConstants.SSH_FXP_READDIR ->
                Replies.page(id, handle(request, Listing.class).next());
            case SftpConstants.SSH_FXP_READ ->
                Replies.data(id, handle(request, Download.class), request.getLong(), request.getUInt());
            default -> {
                change(channel, type, request);
                yield Replies.done(id);
            }
        };
    }

    private void change(ChannelConfig channel, int type, Buffer request) throws IOException {
        switch (type) {
            case SftpConstants.SSH_FXP_WRITE -> handle(request, Upload.class).write(request.getLong(), bytes(request));
            case SftpConstants.SSH_FXP_CLOSE -> view.close(channel, handleNumber(request));
            case SftpConstants.SSH_FXP_REMOVE -> view.remove(place(request));
            case SftpConstants.SSH_FXP_RENAME -> view.rename(channel, place(request), place(request), false);
            case SftpConstants.SSH_FXP_SETSTAT -> requireSameSize(view.stat(place(request)), newSize(request));
            case SftpConstants.SSH_FXP_FSETSTAT -> {
                Handle handle = handle(request, Handle.class);
                OptionalLong size = newSize(request);
                if (handle instanceof Upload upload && size.isPresent()) {
                    upload.resize(size.getAsLong());
                }
                requireSameSize(handle.entry(), size);
            }
            case SftpConstants.SSH_FXP_EXTENDED -> {
                if (!request.getString().equals(Replies.POSIX_RENAME)) {
                    throw Refusal.unsupported();
                }
                view.rename(channel, place(request), place(request), true);
            }
            case SftpConstants.SSH_FXP_MKDIR, SftpConstants.SSH_FXP_RMDIR ->
                throw Refusal.denied("The folders of a mailbox are fixed.");
            default -> throw Refusal.unsupported();
        }
    }

    /** Of the attributes that a client sets, only the size matters. Modes, owners and times are accepted and dropped. */
    private static OptionalLong newSize(Buffer request) {
        boolean present = (request.getInt() & SftpConstants.SSH_FILEXFER_ATTR_SIZE) != 0;
        return present ? OptionalLong.of(request.getLong()) : OptionalLong.empty();
    }

    private static void requireSameSize(Entry entry, OptionalLong size) throws Refusal {
        if (size.orElse(entry.sizeBytes()) != entry.sizeBytes()) {
            throw Refusal.denied("A size can be changed only through the handle of an upload.");
        }
    }

    private <T extends Handle> T handle(Buffer request, Class<T> kind) throws Refusal {
        return view.handle(handleNumber(request), kind);
    }

    private static int handleNumber(Buffer request) {
        ByteBuffer handle = bytes(request);
        if (handle.remaining() != Integer.BYTES) {
            throw new BufferException("Not a handle of this server");
        }
        return handle.getInt();
    }

    private static Place place(Buffer request) throws Refusal {
        return Place.of(request.getString());
    }

    private static ByteBuffer bytes(Buffer request) {
        int length = request.ensureAvailable(request.getInt());
        ByteBuffer bytes = ByteBuffer.wrap(request.array(), request.rpos(), length);
        request.rpos(request.rpos() + length);
        return bytes;
    }
}
