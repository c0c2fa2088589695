package io.h2h.sandbox.bench;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Hears of final reports as they appear. Polling would take processor time from what is being timed. */
final class Outboxes implements Closeable {
    private static final String FINAL = ".final.xml.pgp";

    private final WatchService watch = FileSystems.getDefault().newWatchService();
    private final Map<String, Path> reports = new HashMap<>();

    Outboxes(List<Path> folders) throws IOException {
        for (Path folder : folders) {
            folder.register(watch, StandardWatchEventKinds.ENTRY_CREATE);
        }
    }

    /** Those heard of so far, by their files' names up to the first dot. */
    Map<String, Path> finalReports() {
        return reports;
    }

    /** False if nothing at all has appeared in the time. */
    boolean awaitNews(Duration time) throws InterruptedIOException {
        WatchKey outbox;
        try {
            outbox = watch.poll(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        if (outbox == null) {
            return false;
        }
        for (WatchEvent<?> event : outbox.pollEvents()) {
            String name = String.valueOf(event.context());
            if (name.endsWith(FINAL)) {
                reports.put(name.substring(0, name.indexOf('.')), ((Path) outbox.watchable()).resolve(name));
            }
        }
        outbox.reset();
        return true;
    }

    @Override
    public void close() throws IOException {
        watch.close();
    }
}
