package io.h2h.finacle;

import java.util.ArrayList;
import java.util.List;

/**
 * An element of a reply, by its local name.
 *
 * @param text trimmed; empty where there are children, and where the core wrote the word {@code null}
 */
record XmlElement(String name, String text, List<XmlElement> children) {
    /** Every element at the path, so that a repeated one cannot go unseen. */
    List<XmlElement> all(String... path) {
        List<XmlElement> level = List.of(this);
        for (String step : path) {
            List<XmlElement> next = new ArrayList<>(1);
            for (XmlElement parent : level) {
                for (XmlElement child : parent.children) {
                    if (child.name.equals(step)) {
                        next.add(child);
                    }
                }
            }
            level = next;
        }
        return level;
    }

    /** The text at the path; empty unless there is exactly one element there. */
    String value(String... path) {
        List<XmlElement> found = all(path);
        return found.size() == 1 ? found.get(0).text : "";
    }

    boolean isEmpty() {
        return text.isEmpty() && children.isEmpty();
    }
}
