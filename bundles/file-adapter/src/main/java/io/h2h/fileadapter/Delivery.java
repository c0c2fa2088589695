package io.h2h.fileadapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Funnels;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.h2h.api.Problem;
import io.h2h.api.report.ReportFile;
import io.h2h.fileadapter.Folder.Entry;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Puts reports into one outbox, one at a time: each appears whole, once, and replaces nothing. */
final class Delivery {
    private final ChannelConfig channel;
    private final Folder outbox;
    private final Lock turn = new ReentrantLock();
    private volatile Folder.@Nullable Unreachable latestOutage;

    Delivery(ChannelConfig channel, Folder outbox) {
        this.channel = channel;
        this.outbox = outbox;
    }

    void deliver(ReportFile report) {
        try {
            requirePlainName(report.name());
            putInTurn(report);
        } catch (IOException | RuntimeException e) {
            throw ChannelFailure.of(channel, "deliver " + Problem.quote(report.name()), e);
        }
    }

    /** Callers who queue behind a frozen server share its one time-out, so that they are soon free for other partners. */
    @SuppressWarnings("ReferenceEquality")
    private void putInTurn(ReportFile report) throws IOException {
        Folder.Unreachable before = latestOutage;
        turn.lock();
        try {
            Folder.Unreachable meanwhile = latestOutage;
            if (meanwhile != null && meanwhile != before) {
                throw meanwhile;
            }
            put(report);
        } catch (Folder.Unreachable e) {
            latestOutage = e;
            throw e;
        } finally {
            turn.unlock();
        }
    }

    private void put(ReportFile report) throws IOException {
        Optional<Entry> present = outbox.find(report.name());
        if (present.isPresent()) {
            requireSame(present.get(), report);
        } else {
            // The same for each attempt, so that a repeat clears what a crash left.
            String temporary = "." + Hashing.sha256().hashString(report.name(), UTF_8) + ".part";
            outbox.deleteIfPresent(temporary);
            outbox.write(temporary, report.content());
            outbox.rename(temporary, report.name());
        }
        outbox.sync();
    }

    private void requireSame(Entry present, ReportFile report) throws IOException {
        try (LocalBytes ours = LocalBytes.spool(report.content())) {
            if (ours.length() == present.size()) {
                try (LocalBytes theirs = outbox.read(present.name(), present.size())) {
                    if (digest(ours).equals(digest(theirs))) {
                        return;
                    }
                }
            }
        }
        throw new IOException("another file of that name is in the outbox");
    }

    private static HashCode digest(LocalBytes bytes) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        bytes.open().transferTo(Funnels.asOutputStream(hasher));
        return hasher.hash();
    }

    private static void requirePlainName(String name) throws IOException {
        if (name.isEmpty()
                || name.equals(".")
                || name.equals("..")
                || name.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))) {
            throw new IOException("that is not a plain file name");
        }
    }
}
