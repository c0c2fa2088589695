package io.h2h.transform.xml;

/**
 * An element that holds text.
 *
 * @param path from below the element that was asked for, such as {@code CdtrRefInf/Ref}; empty for that element itself
 */
public record Leaf(String path, String text) {
    @Override
    public String toString() {
        return path.isEmpty() ? text : path + "=" + text;
    }
}
