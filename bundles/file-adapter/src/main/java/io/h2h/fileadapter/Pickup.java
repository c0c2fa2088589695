package io.h2h.fileadapter;

import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.fileadapter.Folder.Entry;
import io.h2h.host.channel.DetachedSignatures;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes the finished files from one inbox: claim, store, remove. Any number of nodes may do so on the same folder. */
final class Pickup {
    private final ChannelConfig channel;
    private final Folder inbox;
    private final Readiness readiness;
    private final Pairing pairing;
    private final Downloads downloads;
    private final Reception reception;
    private volatile boolean stopped;

    Pickup(
            ChannelConfig channel,
            Folder inbox,
            Readiness readiness,
            Pairing pairing,
            Downloads downloads,
            Reception reception) {
        this.channel = channel;
        this.inbox = inbox;
        this.readiness = readiness;
        this.pairing = pairing;
        this.downloads = downloads;
        this.reception = reception;
    }

    /**
     * Returns the ids of the files that were handed in. A file that fails holds up no other; the first failure is thrown
     * at the end.
     */
    synchronized List<String> poll() {
        Map<String, Entry> files = list();
        readiness.forgetAllBut(files.keySet());
        pairing.survey(files);
        List<String> fileIds = new ArrayList<>();
        GatewayException firstFailure = null;
        for (Entry file : files.values()) {
            if (stopped) {
                break;
            }
            try (downloads) {
                visit(file).ifPresent(fileIds::add);
            } catch (Folder.Unreachable e) {
                throw failure(file, e);
            } catch (IOException | RuntimeException e) {
                if (firstFailure == null && !wentElsewhere(file, e)) {
                    firstFailure = failure(file, e);
                }
            }
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
        return fileIds;
    }

    /** The file in hand is finished; no other is begun. */
    void stop() {
        stopped = true;
    }

    private Map<String, Entry> list() {
        try {
            Map<String, Entry> files = new TreeMap<>();
            for (Entry file : inbox.list()) {
                if (!InboxNames.isIgnored(file.name())) {
                    files.put(file.name(), file);
                }
            }
            return files;
        } catch (IOException | RuntimeException e) {
            throw ChannelFailure.of(channel, "list its inbox", e);
        }
    }

    private Optional<String> visit(Entry file) throws IOException {
        Optional<Claim> noted = Claim.parseNote(file.name());
        if (noted.isPresent()) {
            // A crash, or a race lost to another node, can leave a note with no claim.
            if (readiness.isAbandoned(file)
                    && inbox.find(noted.get().fileName()).isEmpty()) {
                inbox.deleteIfPresent(file.name());
            }
            return Optional.empty();
        }
        if (pairing.clearIfStored(file)) {
            return Optional.empty();
        }
        Claim claim = Claim.parse(file.name()).orElse(null);
        if ((claim == null && pairing.holdsBack(file)) || !readiness.isReady(file)) {
            return Optional.empty();
        }
        if (claim == null) {
            pairing.taken(file);
            claim = Claim.take(inbox, file.name());
            readiness.renamed(file.name(), claim.fileName());
        }
        return handIn(claim);
    }

    /**
     * What was judged under the old name may since have grown or been replaced, so the claimed file is looked at
     * anew. A writer that still has it open can go on after the rename; the claim then stays, for a later poll.
     */
    private Optional<String> handIn(Claim claim) throws IOException {
        Entry file = inbox.find(claim.fileName()).orElse(null);
        if (file == null || !readiness.isReady(file)) {
            return Optional.empty();
        }
        String name = claim.originalName(inbox);
        Optional<byte[]> signature = pairing.attach(claim, name);
        InputStream bytes = (readiness.isComplete(file) ? downloads.fetchAgain(file) : downloads.fetch(file)).open();
        InputStream content = signature.isPresent() ? DetachedSignatures.join(signature.get(), bytes) : bytes;
        String fileId = reception.receive(channel, name, claim.key(file.size()), null, content);
        if (inbox.find(file.name()).filter(now -> now.size() != file.size()).isEmpty()) {
            pairing.release(claim, signature.isPresent());
        }
        return Optional.of(fileId);
    }

    /** Another node took the file, or the partner took it back. A name that we cannot spell only seems to be gone. */
    private static boolean wentElsewhere(Entry file, Exception failure) {
        return failure instanceof NoSuchFileException && !InboxNames.isUndecodable(file.name());
    }

    private GatewayException failure(Entry file, Exception cause) {
        String name = Claim.parse(file.name())
                .map(Claim::inlineName)
                .filter(original -> !original.isEmpty())
                .orElse(file.name());
        return ChannelFailure.of(channel, "take " + Problem.quote(name), cause);
    }
}
