package io.h2h.mailbox;

import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Keeps one file for each claim, as the gateway does, and fails when told to. */
final class RecordingReception implements Reception {
    enum Fault {
        NONE,
        BEFORE_COMMIT,
        AFTER_COMMIT
    }

    record Received(String partnerId, String name, String claim, byte[] bytes) {}

    private final List<Received> files = new ArrayList<>();
    volatile Fault fault = Fault.NONE;

    @Override
    public synchronized String receive(
            ChannelConfig channel, String fileName, String claim, String correlationId, InputStream content)
            throws IOException {
        if (fault == Fault.BEFORE_COMMIT) {
            throw new IOException("db-host-7 is down");
        }
        if (files.stream().noneMatch(file -> file.claim().equals(claim))) {
            files.add(new Received(channel.partnerId(), fileName, claim, content.readAllBytes()));
        }
        if (fault == Fault.AFTER_COMMIT) {
            throw new IOException("the node died");
        }
        return claim;
    }

    synchronized List<Received> files() {
        return List.copyOf(files);
    }

    List<String> names() {
        return files().stream()
                .map(file -> file.partnerId() + " " + file.name())
                .toList();
    }
}
