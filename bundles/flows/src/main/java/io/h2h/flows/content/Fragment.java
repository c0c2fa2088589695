package io.h2h.flows.content;

import org.jspecify.annotations.Nullable;

/**
 * One piece of a streaming split.
 *
 * @param body or the {@link GatewayException} that says why this piece cannot be read
 * @param offset in bytes from the start of the source
 * @param records lines in it; 0 where there is no such thing
 * @param name of a zip's entry; otherwise empty
 */
public record Fragment(@Nullable Object body, long offset, int records, String name) {}
