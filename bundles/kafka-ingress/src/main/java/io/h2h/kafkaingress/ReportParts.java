package io.h2h.kafkaingress;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.h2h.api.report.ReportFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends a report of any size as numbered parts, holding one at a time. */
final class ReportParts extends OutputStream {
    private final String name;
    private final int partBytes;
    private final Replies replies;
    private final ByteArrayOutputStream part = new ByteArrayOutputStream();
    private final Hasher whole = Hashing.sha256().newHasher();
    private int sent;

    private ReportParts(String name, int partBytes, Replies replies) {
        this.name = name;
        this.partBytes = partBytes;
        this.replies = replies;
    }

    static void send(ReportFile report, int partBytes, Replies replies) throws IOException {
        ReportParts parts = new ReportParts(report.name(), partBytes, replies);
        report.content().writeTo(parts);
        parts.sendPart(parts.whole.hash().toString());
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        whole.putBytes(bytes, offset, length);
        int done = 0;
        while (done < length) {
            if (part.size() == partBytes) {
                sendPart(null);
            }
            int count = Math.min(length - done, partBytes - part.size());
            part.write(bytes, offset + done, count);
            done += count;
        }
    }

    private void sendPart(@Nullable String sha256) throws IOException {
        replies.send(List.of(Reply.reportPart(name, ++sent, part.toByteArray(), sha256)));
        part.reset();
    }
}
