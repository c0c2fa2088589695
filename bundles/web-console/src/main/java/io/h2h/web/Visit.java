package io.h2h.web;

import com.google.common.base.Enums;
import com.google.common.primitives.Longs;
import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/** A request of someone who is logged in and allowed; {@code id} is what the route's {@code *} stood for. */
record Visit(Exchange exchange, User user, String id) {

    private static final int MAX_REASON_CHARS = 500;

    String text(String name) {
        return exchange.field(name).strip();
    }

    @Nullable
    String optional(String name) {
        return text(name).isEmpty() ? null : text(name);
    }

    <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        return text(name).isEmpty()
                ? null
                : Enums.getIfPresent(type, text(name))
                        .toJavaUtil()
                        .orElseThrow(
                                () -> new IllegalArgumentException(Problem.quote(text(name)) + " is no " + name + "."));
    }

    String reason() {
        String reason = text("reason");
        if (reason.isEmpty() || reason.length() > MAX_REASON_CHARS) {
            throw new IllegalArgumentException("Give a reason of up to " + MAX_REASON_CHARS + " characters.");
        }
        return reason;
    }

    long number(String what) {
        Long number = Longs.tryParse(id);
        if (number == null) {
            throw Refusal.notFound(what + " " + Problem.quote(id));
        }
        return number;
    }

    String actor() {
        return user.name();
    }
}
