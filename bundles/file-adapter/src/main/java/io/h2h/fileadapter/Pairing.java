package io.h2h.fileadapter;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.h2h.fileadapter.Folder.Entry;
import io.h2h.host.channel.DetachedSignatures;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a file back until its detached signature has come, and a signature until its file has; or until overdue. */
final class Pairing {
    private final Folder inbox;
    private final Readiness readiness;
    private final Optional<Duration> patience;
    private final ListMultimap<String, Entry> byStem = ArrayListMultimap.create();
    private final Set<String> claimIds = new HashSet<>();
    private final Map<Entry, Boolean> isSignature = new HashMap<>();

    /** With no patience, nothing is held back or paired. */
    Pairing(Folder inbox, Readiness readiness, Optional<Duration> patience) {
        this.inbox = inbox;
        this.readiness = readiness;
        this.patience = patience;
    }

    /** Call with each listing. */
    void survey(Map<String, Entry> files) {
        byStem.clear();
        claimIds.clear();
        isSignature.keySet().removeIf(file -> !file.equals(files.get(file.name())));
        for (Entry file : files.values()) {
            Optional<Claim> claim = Claim.parse(file.name());
            claim.ifPresent(found -> claimIds.add(found.id()));
            if (patience.isPresent()) {
                byStem.put(DetachedSignatures.stem(claim.map(Claim::inlineName).orElse(file.name())), file);
            }
        }
    }

    /** Whether a file that is not claimed must stay for now. An attached signature that lost its claim is answered. */
    boolean holdsBack(Entry file) throws IOException {
        Optional<String> attachedTo = Claim.parseSignature(file.name());
        if (attachedTo.isPresent()) {
            return claimIds.contains(attachedTo.get()) || !readiness.isAbandoned(file);
        }
        if (patience.isEmpty()) {
            return false;
        }
        boolean overdue = readiness.hasLasted(file, patience.get());
        if (isSignature(file)) {
            return !overdue || otherHalf(file.name(), false).isPresent();
        }
        Optional<Entry> signature = otherHalf(file.name(), true);
        return signature.isPresent() ? !readiness.isReady(signature.get()) : !overdue;
    }

    /** Moves a claimed file's signature beside it, unless an earlier attempt or another node has, and reads it. */
    Optional<byte[]> attach(Claim claim, String name) throws IOException {
        if (patience.isEmpty()) {
            return Optional.empty();
        }
        Optional<Entry> attached = inbox.find(claim.signatureName());
        Optional<Entry> waiting = attached.isPresent() ? Optional.empty() : otherHalf(name, true);
        if (waiting.isPresent() && lacksSignature(claim)) {
            byStem.remove(DetachedSignatures.stem(name), waiting.get());
            inbox.rename(waiting.get().name(), claim.signatureName());
            attached = Optional.of(inbox.find(claim.signatureName())
                    .orElseThrow(() -> new NoSuchFileException(claim.signatureName())));
        }
        if (attached.isEmpty()) {
            return Optional.empty();
        }
        long size = Math.min(attached.get().size(), DetachedSignatures.MAX_BYTES);
        try (LocalBytes signature = inbox.read(claim.signatureName(), size)) {
            return Optional.of(signature.open().readAllBytes());
        }
    }

    /** Removes a claim that is stored, with its signature. One that is found attached to no claim was thus never stored. */
    void release(Claim claim, boolean signed) throws IOException {
        if (signed) {
            inbox.rename(claim.signatureName(), claim.storedSignatureName());
        }
        claim.remove(inbox);
        if (patience.isPresent()) {
            inbox.deleteIfPresent(claim.storedSignatureName());
        }
    }

    /** Whether the file is a stored signature. One that a crash has left with no claim is deleted. */
    boolean clearIfStored(Entry file) throws IOException {
        Optional<String> claimId = Claim.parseStoredSignature(file.name());
        if (claimId.isPresent() && !claimIds.contains(claimId.get()) && readiness.isAbandoned(file)) {
            inbox.deleteIfPresent(file.name());
        }
        return claimId.isPresent();
    }

    /** Call before a file is claimed: it is no longer there for another. */
    void taken(Entry file) {
        byStem.remove(DetachedSignatures.stem(file.name()), file);
    }

    /** Looks in the order of {@link #release}, which another node may be running. */
    private boolean lacksSignature(Claim claim) throws IOException {
        return inbox.find(claim.storedSignatureName()).isEmpty()
                && inbox.find(claim.fileName()).isPresent();
    }

    private Optional<Entry> otherHalf(String name, boolean signature) throws IOException {
        for (Entry other : byStem.get(DetachedSignatures.stem(name))) {
            if (!other.name().equals(name) && isSignature(other) == signature) {
                return Optional.of(other);
            }
        }
        return Optional.empty();
    }

    private boolean isSignature(Entry file) throws IOException {
        if (!DetachedSignatures.mayBeSignature(file.name(), file.size())) {
            return false;
        }
        Boolean known = isSignature.get(file);
        if (known == null) {
            try (LocalBytes content = inbox.read(file.name(), file.size())) {
                known = DetachedSignatures.isSignature(file.name(), file.size(), content.open());
            }
            isSignature.put(file, known);
        }
        return known;
    }
}
