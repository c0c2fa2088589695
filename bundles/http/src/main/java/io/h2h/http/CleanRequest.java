package io.h2h.http;

import com.google.common.base.CharMatcher;
import io.h2h.api.Headers;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;

/** A request without the headers by which the gateway names a sender, and with a well-formed correlation id. */
final class CleanRequest extends Request.Wrapper {
    private static final int MAX_ID_CHARS = 64;
    private static final CharMatcher ID_CHARS = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("._:-"))
            .precomputed();
    private static final Set<String> IDENTITY = Stream.of(
                    Headers.PARTNER_ID, Headers.MESSAGE_TYPE, Headers.BATCH_ID, Headers.IDEMPOTENCY_KEY)
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());

    private final HttpFields headers;

    CleanRequest(Request request, String correlationId, boolean bringsOwnLogin) {
        super(request);
        HttpFields.Mutable kept = HttpFields.build(request.getHeaders().size() + 1);
        for (HttpField field : request.getHeaders()) {
            String name = field.getLowerCaseName();
            boolean reserved = IDENTITY.contains(name) || name.startsWith("camel") || name.startsWith("h2h.");
            if (!reserved && (bringsOwnLogin || field.getHeader() != HttpHeader.AUTHORIZATION)) {
                kept.add(field);
            }
        }
        headers = kept.put(Headers.CORRELATION_ID, correlationId).asImmutable();
    }

    static String correlationIdOf(Request request) {
        String given = request.getHeaders().get(Headers.CORRELATION_ID);
        if (given != null && !given.isEmpty() && given.length() <= MAX_ID_CHARS && ID_CHARS.matchesAllOf(given)) {
            return given;
        }
        // It is no secret, and UUID.randomUUID takes a lock.
        return new UUID(
                        ThreadLocalRandom.current().nextLong(),
                        ThreadLocalRandom.current().nextLong())
                .toString();
    }

    @Override
    public HttpFields getHeaders() {
        return headers;
    }
}
