package io.h2h.host.mapping;

import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Runs specs of one language, found by {@link Extension#NAME}. It compiles each once, and serves many threads.
 *
 * <p>A value is null, a {@code String}, {@code Boolean}, {@code BigDecimal}, {@link XmlElement}, or a {@code List} or
 * {@code Map} of values. Whole numbers of other types are taken too, but never a {@code double}.
 *
 * <p>What is the spec's or the input's fault is a {@link TransformFailure}. When the engine itself cannot run, that is
 * a retryable {@link GatewayException}.
 */
@ProviderType
public interface TransformEngine {
    /** Only compiles. */
    void check(TransformSpec spec);

    /**
     * One result for each input, null where the spec gives nothing. Much cheaper than a call for each.
     *
     * @param variables JSONata's variables, XSLT's parameters, JOLT's context
     */
    List<@Nullable Object> applyToEach(
            TransformSpec spec, List<? extends @Nullable Object> inputs, Map<String, ?> variables);

    default @Nullable Object apply(TransformSpec spec, @Nullable Object input, Map<String, ?> variables) {
        return applyToEach(spec, Collections.singletonList(input), variables).get(0);
    }
}
