package io.h2h.fileadapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source under its unique name, {@code NAME.ID.h2h-claim}. A name that does not fit there is kept in a note, {@code
 * ID.h2h-name}, beside {@code ID.h2h-claim}. These are no dot files, since some servers hide those, and a claim that
 * cannot be listed cannot be resumed.
 *
 * @param inlineName the original name; empty when it is in the note
 */
record Claim(String id, String inlineName) {
    private static final String SUFFIX = ".h2h-claim";
    private static final String NOTE_SUFFIX = ".h2h-name";
    private static final String SIGNATURE_SUFFIX = ".h2h-signature";
    private static final String STORED_SUFFIX = ".h2h-stored";
    private static final String ID = "([0-9a-f]{32})";
    private static final Pattern CLAIM = Pattern.compile("(?:(.+)\\.)?" + ID + Pattern.quote(SUFFIX), Pattern.DOTALL);
    private static final Pattern SIGNATURE = Pattern.compile(ID + Pattern.quote(SIGNATURE_SUFFIX));
    private static final Pattern STORED = Pattern.compile(ID + Pattern.quote(STORED_SUFFIX));
    private static final Pattern NOTE = Pattern.compile(ID + Pattern.quote(NOTE_SUFFIX));
    /** With the id and the suffix, this stays within the usual 255. */
    private static final int MAX_INLINE_BYTES = 200;

    private static final int MAX_NOTE_BYTES = 4096;

    /** Renames a file. Of several nodes that try, one succeeds; the others find no such file. */
    static Claim take(Folder folder, String name) throws IOException {
        byte[] nameBytes = name.getBytes(UTF_8);
        // Camel would turn a backslash in the new name into a path separator.
        boolean fits = nameBytes.length <= MAX_INLINE_BYTES && !name.contains("\\") && !InboxNames.isUndecodable(name);
        Claim claim = new Claim(UUID.randomUUID().toString().replace("-", ""), fits ? name : "");
        if (!fits) {
            folder.write(claim.noteName(), out -> out.write(nameBytes));
        }
        folder.rename(name, claim.fileName());
        return claim;
    }

    static Optional<Claim> parse(String fileName) {
        Matcher parts = CLAIM.matcher(fileName);
        return parts.matches()
                ? Optional.of(new Claim(parts.group(2), parts.group(1) == null ? "" : parts.group(1)))
                : Optional.empty();
    }

    /** The claim that a note belongs to, if the file is a note. */
    static Optional<Claim> parseNote(String fileName) {
        Matcher parts = NOTE.matcher(fileName);
        return parts.matches() ? Optional.of(new Claim(parts.group(1), "")) : Optional.empty();
    }

    /** The id of the claim that a detached signature was attached to, if the file is one. */
    static Optional<String> parseSignature(String fileName) {
        return idIn(SIGNATURE.matcher(fileName));
    }

    /** The same for a signature that has been stored. */
    static Optional<String> parseStoredSignature(String fileName) {
        return idIn(STORED.matcher(fileName));
    }

    private static Optional<String> idIn(Matcher parts) {
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    /** Where its detached signature is moved to, so that every node finds the same one. */
    String signatureName() {
        return id + SIGNATURE_SUFFIX;
    }

    /** Where that waits until the claim is gone, so that a resumed claim does not take the next file's signature. */
    String storedSignatureName() {
        return id + STORED_SUFFIX;
    }

    String fileName() {
        return (inlineName.isEmpty() ? id : inlineName + "." + id) + SUFFIX;
    }

    /**
     * What Reception knows the source by. It includes the size: a file that grew after it was stored must not pass for
     * stored, on whichever node meets it next.
     */
    String key(long size) {
        return id + "-" + size;
    }

    /** The id stands in if somebody has removed the note: the file still gets its answer. */
    String originalName(Folder folder) throws IOException {
        if (!inlineName.isEmpty()) {
            return inlineName;
        }
        long size = folder.find(noteName()).map(Folder.Entry::size).orElse(0L);
        if (size == 0) {
            return id;
        }
        try (LocalBytes note = folder.read(noteName(), Math.min(size, MAX_NOTE_BYTES))) {
            return new String(note.open().readAllBytes(), UTF_8);
        }
    }

    void remove(Folder folder) throws IOException {
        folder.deleteIfPresent(fileName());
        if (inlineName.isEmpty()) {
            folder.deleteIfPresent(noteName());
        }
    }

    private String noteName() {
        return id + NOTE_SUFFIX;
    }
}
