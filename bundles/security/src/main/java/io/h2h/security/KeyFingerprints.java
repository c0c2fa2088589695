package io.h2h.security;

import com.google.common.collect.Streams;
import io.h2h.host.config.PartnerKeys;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Judges a partner's key when the configuration is applied. */
@Component
public final class KeyFingerprints implements PartnerKeys {
    @Override
    public Set<String> fingerprints(String armored) {
        return KeyRings.ofPublic(List.of(armored)).stream()
                .flatMap(ring -> Streams.stream(ring.getPublicKeys()))
                .map(KeyRings::fingerprint)
                .collect(Collectors.toUnmodifiableSet());
    }
}
