package io.h2h.vault;

import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.h2h.api.GatewayException;
import io.h2h.host.config.SecretStore;
import io.h2h.host.config.Secrets;
import io.h2h.host.config.VaultReference;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Components that name a secret in their file under etc read it once, as they start. Each is started again, as for a
 * change of that file, when the secret is rotated, or can be read after it could not.
 */
final class SecretHolders {
    private static final Logger LOG = LoggerFactory.getLogger(SecretHolders.class);

    private final ServiceComponentRuntime components;
    private final SecretStore store;
    private Map<Holder, HashCode> lastSeen = Map.of();

    private record Holder(long bundleId, String name, List<VaultReference> references) {}

    private record ReadSecret(ComponentDescriptionDTO component, Holder holder, boolean rotated) {}

    SecretHolders(ServiceComponentRuntime components, SecretStore store) {
        this.components = components;
        this.store = store;
    }

    /** Returns why some secrets could not be read. Their holders go on with what they have. */
    List<String> restartOutdated() throws InterruptedException, InvocationTargetException {
        List<String> failures = new ArrayList<>();
        List<ReadSecret> readable = new ArrayList<>();
        Map<Holder, HashCode> seen = new HashMap<>();
        for (ComponentDescriptionDTO component : components.getComponentDescriptionDTOs()) {
            Holder holder = new Holder(component.bundle.id, component.name, referencesOf(component));
            if (holder.references().isEmpty()) {
                continue;
            }
            HashCode before = lastSeen.get(holder);
            try {
                HashCode now = digest(holder);
                seen.put(holder, now);
                readable.add(new ReadSecret(component, holder, before != null && !before.equals(now)));
            } catch (GatewayException e) {
                failures.add(e.problem().detail());
                seen.computeIfAbsent(holder, unread -> before);
            }
        }
        lastSeen = seen;
        Set<VaultReference> missed = readable.stream()
                .flatMap(one -> one.holder().references().stream())
                .filter(Secrets::takeMiss)
                .collect(Collectors.toSet());
        for (ReadSecret one : readable) {
            if (one.rotated() || one.holder().references().stream().anyMatch(missed::contains)) {
                restart(one.component());
            }
        }
        return failures;
    }

    private List<VaultReference> referencesOf(ComponentDescriptionDTO component) {
        return components.getComponentConfigurationDTOs(component).stream()
                .flatMap(configuration -> new TreeMap<>(configuration.properties).values().stream())
                .filter(value -> value instanceof String text && text.contains(VaultReference.PREFIX))
                .flatMap(value -> Splitter.on(',').trimResults().splitToStream(value.toString()))
                .flatMap(text -> VaultReference.parse(text).stream())
                .toList();
    }

    private HashCode digest(Holder holder) {
        Hasher hasher = Hashing.sha256().newHasher();
        for (VaultReference reference : holder.references()) {
            String secret = store.read(reference);
            hasher.putInt(secret.length()).putUnencodedChars(secret);
        }
        return hasher.hash();
    }

    private void restart(ComponentDescriptionDTO component) throws InterruptedException, InvocationTargetException {
        LOG.info("{} starts again, to read its secrets from Vault", component.name);
        try {
            components.disableComponent(component).getValue();
        } finally {
            components.enableComponent(component);
        }
    }
}
