package io.h2h.core.partner;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteSource;
import com.google.common.io.CountingInputStream;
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
        return allowance.within(channel.partnerId(), () -> {
            try (Spool spool = new Spool()) {
                spool.fill(content);
                return Discretion.guard(() -> store(channel, fileName, claim, correlationId, spool));
            }
        });
    }

    private Receipt store(
            ChannelConfig channel, String fileName, String claim, @Nullable String correlationId, Spool spool)
            throws IOException {
        if (spool.size() == 0) {
            throw new GatewayException(ErrorCode.FILE_001, "The request holds no file.");
        }
        CountingInputStream offered = new CountingInputStream(spool.openStream());
        String id = reception.receive(channel, fileName, claim, correlationId, offered);
        StoredFile file = database.call(tx -> PartnerFiles.find(tx, channel.partnerId(), id))
                .orElseThrow();
        boolean repeated = offered.getCount() == 0;
        if (repeated && !(spool.size() == file.content().size() && spool.contentEquals(bytesOf(file)))) {
            throw new GatewayException(
                    ErrorCode.IDEM_004, "The key belongs to file " + id + ", whose bytes are different.");
        }
        return new Receipt(id, file.arrival().name(), file.arrival().correlationId());
    }

    private ByteSource bytesOf(StoredFile file) {
        return new ByteSource() {
            @Override
            public InputStream openStream() {
                return file.content().open(database);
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
}
