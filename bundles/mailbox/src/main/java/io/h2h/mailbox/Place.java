package io.h2h.mailbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Where a client's path leads, within its own mailbox.
 *
 * @param name empty for the folder itself
 */
record Place(Folder folder, String name) {
    /** Leaves room for what a report adds to the name, within the 255 bytes of the partner's file system. */
    static final int MAX_NAME_BYTES = 200;

    private static final int MAX_PATH_CHARS = 4096;

    /** Relative paths start at the root, and {@code ..} stops there. */
    static Place of(String path) throws Refusal {
        if (path.length() > MAX_PATH_CHARS || path.chars().anyMatch(Character::isISOControl)) {
            throw Refusal.failed("The path is too long or holds a control character.");
        }
        Deque<String> parts = new ArrayDeque<>();
        for (String part : Splitter.on('/').omitEmptyStrings().split(path)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.equals(".")) {
                parts.add(part);
            }
        }
        Folder folder = Folder.ROOT;
        for (Folder candidate : List.of(Folder.INBOX, Folder.OUTBOX)) {
            if (candidate.fileName().equals(parts.peekFirst())) {
                folder = candidate;
            }
        }
        if (folder != Folder.ROOT) {
            parts.removeFirst();
        }
        if (parts.size() > 1) {
            throw Refusal.noSuchFile();
        }
        return new Place(folder, parts.isEmpty() ? "" : parts.getFirst());
    }

    boolean isFolder() {
        return name.isEmpty();
    }

    String path() {
        return "/" + folder.fileName() + (folder == Folder.ROOT || isFolder() ? "" : "/") + name;
    }

    void requireWritable() throws Refusal {
        if (folder != Folder.INBOX || isFolder()) {
            throw Refusal.denied("Files can be written only in /inbox.");
        }
        if (name.getBytes(UTF_8).length > MAX_NAME_BYTES || name.contains("\\")) {
            throw Refusal.failed("A name has at most " + MAX_NAME_BYTES + " bytes, and no backslash.");
        }
    }
}
