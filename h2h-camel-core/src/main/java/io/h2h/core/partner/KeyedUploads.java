package io.h2h.core.partner;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteSource;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.partner.Uploads;
import io.h2h.store.Database;
import io.h2h.store.file.PartnerFiles;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** {@link Uploads} whose key is the file's claim, so it holds on every node and for as long as the file is kept. */
public final class KeyedUploads implements Uploads {
    private final Allowance allowance = new Allowance("uploads", 16, 128);
    private final Database database;
    private final Reception reception;

    public KeyedUploads(Database database, Reception reception) {
        this.database = database;
        this.reception = reception;
    }

    @Override
    public Receipt accept(
            ChannelConfig channel,
            String fileName,
            @Nullable String key,
            @Nullable String correlationId,
            InputStream content)
            throws IOException {
        checkText("The file's name", fileName, MAX_NAME_CHARS);
        if (key != null) {
            checkText("The idempotency key", key, MAX_KEY_CHARS);
        }
        String claim = key == null ? "upload/" + UUID.randomUUID() : "key/" + key;
        Offered offered = new Offered(content);
        try {
            return allowance.within(
                    channel.partnerId(),
                    () -> Discretion.guard(() -> store(channel, fileName, claim, correlationId, offered)));
        } catch (GatewayException e) {
            throw requireNonNullElse(offered.failure, e);
        }
    }

    private Receipt store(
            ChannelConfig channel, String fileName, String claim, @Nullable String correlationId, Offered offered)
            throws IOException {
        String id = reception.receive(channel, fileName, claim, correlationId, offered);
        StoredFile file = database.call(tx -> PartnerFiles.find(tx, channel.partnerId(), id))
                .orElseThrow();
        boolean repeated = offered.count == 0;
        if (repeated && !sourceOf(offered).contentEquals(sourceOf(file.content().open(database)))) {
            throw new GatewayException(
                    ErrorCode.IDEM_004, "The key belongs to file " + id + ", whose bytes are different.");
        }
        return new Receipt(id, file.arrival().name(), file.arrival().correlationId());
    }

    private static ByteSource sourceOf(InputStream once) {
        return new ByteSource() {
            @Override
            public InputStream openStream() {
                return once;
            }
        };
    }

    private static void checkText(String what, String text, int maxChars) {
        if (text.isBlank()
                || text.length() > maxChars
                || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
            throw new GatewayException(
                    ErrorCode.FILE_001,
                    what + " " + Problem.quote(text) + " must be 1 to " + maxChars + " printable characters.");
        }
    }

    /** The caller's content, within its limits. A failure of it undoes the storing, and is the caller's own to hear. */
    private static final class Offered extends InputStream {
        private final InputStream content;
        private long count;
        private @Nullable RuntimeException failure;

        Offered(InputStream content) {
            this.content = content;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int read;
            try {
                read = content.read(bytes, offset, length);
            } catch (RuntimeException e) {
                failure = e;
                throw new GatewayException(ErrorCode.FILE_001, "The content cannot be read.");
            }
            if (read < 0 && count == 0) {
                throw new GatewayException(ErrorCode.FILE_001, "The request holds no file.");
            }
            count += Math.max(read, 0);
            if (count > Reception.MAX_FILE_BYTES) {
                throw new GatewayException(
                        ErrorCode.FILE_005, "The file is larger than " + Reception.MAX_FILE_BYTES + " bytes.");
            }
            return read;
        }
    }
}
