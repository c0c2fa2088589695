package io.h2h.web;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a request comes to. */
sealed interface Reply {

    /**
     * A template with its values.
     *
     * @param section the entry of the navigation that it belongs to
     */
    record View(int status, String template, String section, String title, Map<String, @Nullable Object> values)
            implements Reply {

        View(String template, String section, String title) {
            this(200, template, section, title, new HashMap<>());
        }

        View with(String name, @Nullable Object value) {
            values.put(name, value);
            return this;
        }

        View refused(int newStatus, String sentence) {
            return new View(newStatus, template, section, title, values)
                    .with("notice", new Sessions.Notice(sentence, true));
        }
    }

    /** To another page, which shows the notice. */
    record Redirect(String location, Sessions.@Nullable Notice notice) implements Reply {}

    static Reply done(String path, String sentence) {
        return new Redirect(Links.to(path), new Sessions.Notice(sentence, false));
    }
}
