package io.h2h.fileadapter;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import io.h2h.api.Accounts;
import io.h2h.api.Problem;
import io.h2h.fileadapter.Folder.Entry;
import io.h2h.host.channel.CompletenessCheck;
import io.h2h.host.channel.CompletenessCheck.Verdict;
import io.h2h.host.channel.Reception;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when an upload is over. Time is measured here, from the first sight of a file as it now is. */
final class Readiness {
    private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

    private final Downloads downloads;
    private final Timing timing;
    private final Supplier<Optional<CompletenessCheck>> installedCheck;
    private final Ticker ticker;
    private final Map<String, Sighting> sightings = new HashMap<>();

    Readiness(Downloads downloads, Timing timing, Supplier<Optional<CompletenessCheck>> installedCheck, Ticker ticker) {
        this.downloads = downloads;
        this.timing = timing;
        this.installedCheck = installedCheck;
        this.ticker = ticker;
    }

    boolean isReady(Entry file) throws IOException {
        Sighting sighting = sight(file);
        if (sighting.verdict == null) {
            judge(sighting);
        }
        return sighting.verdict == Verdict.COMPLETE
                || sighting.hasLasted(sighting.verdict == Verdict.UNKNOWN ? timing.stableFor() : timing.gracePeriod());
    }

    boolean isComplete(Entry file) {
        return sight(file).verdict == Verdict.COMPLETE;
    }

    boolean isAbandoned(Entry file) {
        return hasLasted(file, timing.gracePeriod());
    }

    boolean hasLasted(Entry file, Duration time) {
        return sight(file).hasLasted(time);
    }

    void renamed(String from, String to) {
        Sighting sighting = sightings.remove(from);
        if (sighting != null) {
            sightings.put(to, sighting);
        }
    }

    void forgetAllBut(Set<String> names) {
        sightings.keySet().retainAll(names);
    }

    private Sighting sight(Entry file) {
        Sighting sighting = sightings.get(file.name());
        if (sighting == null || !sighting.file.looksLike(file)) {
            sighting = new Sighting(Stopwatch.createStarted(ticker), file);
            sightings.put(file.name(), sighting);
        }
        sighting.file = file;
        return sighting;
    }

    private void judge(Sighting sighting) throws IOException {
        Entry file = sighting.file;
        Optional<CompletenessCheck> check = installedCheck.get();
        // An empty file is an upload that has just begun, and one over the limit can only be rejected.
        if (check.isEmpty() || file.size() == 0 || file.size() > Reception.MAX_FILE_BYTES) {
            return;
        }
        LocalBytes content = downloads.fetch(file);
        try {
            sighting.verdict = check.get().judge(content.open());
        } catch (IOException | RuntimeException | LinkageError e) {
            // The check's bundle may just be leaving. If it is the file's fault, the grace period ends the wait.
            LOG.debug("{} cannot be judged now", Accounts.maskAll(Problem.quote(file.name())), e);
        }
    }

    private static final class Sighting {
        private final Stopwatch unchanged;
        private Entry file;
        private @Nullable Verdict verdict;

        Sighting(Stopwatch unchanged, Entry file) {
            this.unchanged = unchanged;
            this.file = file;
        }

        boolean hasLasted(Duration time) {
            return unchanged.elapsed().compareTo(time) >= 0;
        }
    }
}
