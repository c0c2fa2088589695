package io.h2h.host.config;

import io.h2h.api.Settings;
import java.util.List;

/**
 * One immutable version of a named document that profiles share. A rehearsal's draft may bear the number of a version
 * that is later stored with other content, so key a cache by the whole value.
 *
 * @param version from 1; 0 while it is being checked
 * @param settings all that the operator wrote but the name, with each file's content in place of its {@code file:}
 * @param uses the definitions that it names
 */
public record Definition(Kind kind, String name, int version, Settings settings, List<Name> uses) {
    public enum Kind {
        TRANSFORM("transform"),
        ACK_TEMPLATE("ack template"),
        /** Its name is a step code. */
        FLOW("flow");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** A definition, whatever its version. */
    public record Name(Kind kind, String name) {
        @Override
        public String toString() {
            return kind.words() + " " + name;
        }
    }

    public Name fullName() {
        return new Name(kind, name);
    }
}
