package io.h2h.core.intake;

import com.google.common.hash.Hashing;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import io.h2h.core.step.Host;
import io.h2h.core.step.PaymentFields;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.Rehearsals;
import io.h2h.host.step.FileScope;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two intakes of the same stored file. The live pass leaves only a digest of each payment; it runs a second
 * time, for its values, if the candidate's differ.
 */
public final class Rehearsal implements Rehearsals {
    private static final String OUTCOME = "outcome";
    private static final Map<String, String> ABSENT = Map.of(OUTCOME, "not in the file");

    private final Host host;

    private record Pass(String verdict, Set<String> origins) {}

    public Rehearsal(Host host) {
        this.host = host;
    }

    @Override
    public List<RehearsedFile> rehearse(String partnerId, Set<String> versions, @Nullable Partner draft, int files) {
        for (String version : versions) {
            if (host.registry().all().stream().noneMatch(offer -> offer.origin().equals(version))) {
                throw new IllegalArgumentException(version + " offers no step or extension on this node.");
            }
        }
        return host.database().call(tx -> FileTable.newest(tx, partnerId, null, files)).stream()
                .filter(file -> !file.holdsSinglePayments())
                .map(file -> compare(file.asNew(), new Purpose(true, versions), draft))
                .toList();
    }

    private RehearsedFile compare(StoredFile file, Purpose purpose, @Nullable Partner draft) {
        FileScope live = host.scopeOf(file);
        LongStream.Builder digests = LongStream.builder();
        Pass before = run(file, live, Purpose.DRY_RUN, (position, fields) -> digests.add(digest(fields)));
        long[] expected = digests.build().toArray();

        TreeMap<Integer, Map<String, String>> changed = new TreeMap<>();
        BitSet differing = new BitSet();
        differing.set(0, expected.length);
        Pass after = run(
                file, draft == null ? host.scopeOf(file) : drafted(live, draft, file), purpose, (position, fields) -> {
                    differing.set(position, position >= expected.length || expected[position] != digest(fields));
                    if (differing.get(position) && changed.size() < MAX_LISTED) {
                        changed.put(position, fields);
                    }
                });

        Map<Integer, Map<String, String>> original = new TreeMap<>();
        differing.stream().limit(MAX_LISTED).forEach(position -> original.put(position, ABSENT));
        if (!original.isEmpty()) {
            run(file, host.scopeOf(file), Purpose.DRY_RUN, original::replace);
        }
        List<Difference> differences = new ArrayList<>();
        original.forEach((position, fields) -> differences.addAll(
                between(PaymentEntry.id(file.textId(), position), fields, changed.getOrDefault(position, ABSENT))));
        List<String> unused = purpose.rehearsed().stream()
                .filter(version -> !after.origins().contains(version))
                .sorted()
                .toList();
        return new RehearsedFile(
                file.textId(),
                file.arrival().name(),
                expected.length,
                before.verdict(),
                after.verdict(),
                unused,
                differing.cardinality(),
                differences);
    }

    private FileScope drafted(FileScope live, Partner draft, StoredFile file) {
        IntegrationProfile profile = draft.profiles().stream()
                .filter(candidate ->
                        candidate.messageType().equals(live.profile().messageType()))
                .min(Comparator.comparing(candidate ->
                        !candidate.environment().equals(live.profile().environment())))
                .orElseThrow(() -> new IllegalArgumentException(
                        "The draft has no profile for " + live.profile().messageType() + "."));
        return new FileScope(live.bank(), draft, profile, file.arrival().channelName());
    }

    private Pass run(
            StoredFile file, FileScope scope, Purpose purpose, BiConsumer<Integer, Map<String, String>> payments) {
        Destination nowhere = new Destination() {
            @Override
            public Runnable prepareKeys(List<PaymentEntry> entries) {
                // Every payment of a real file would repeat itself.
                return () -> {};
            }

            @Override
            public void put(PaymentGroup group, FrozenGroup frozen) {
                group.all().forEach(entry -> payments.accept(entry.position(), fieldsOf(entry)));
            }
        };
        Set<String> origins = new HashSet<>();
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.INTAKE), purpose)) {
            try {
                new IntakePass(host, file, scope, steps, nowhere)
                        .readSealed(file.content().open(host.database()));
                return new Pass("ACCEPT", origins);
            } finally {
                steps.pins().all().forEach(offer -> origins.add(offer.origin()));
            }
        } catch (RuntimeException e) {
            Problem problem = StepFailure.problemOf(e);
            return new Pass(
                    (problem.code().retryable() ? "WAIT " : "REJECT ") + problem.code() + " " + problem.detail(),
                    origins);
        }
    }

    private static Map<String, String> fieldsOf(PaymentEntry entry) {
        Map<String, String> fields = PaymentFields.of(entry.payment());
        Problem problem = entry.problem();
        fields.put(
                OUTCOME,
                problem == null
                        ? "paid"
                        : (entry.isRejected() ? "rejected " : "held ") + problem.code() + " " + problem.detail());
        return fields;
    }

    private static long digest(Map<String, String> fields) {
        return Hashing.murmur3_128()
                .hashUnencodedChars(String.join("\0", fields.values()))
                .asLong();
    }

    private static List<Difference> between(String paymentId, Map<String, String> live, Map<String, String> candidate) {
        String reference = live.getOrDefault("reference", candidate.getOrDefault("reference", ""));
        return live.keySet().stream()
                .filter(field -> candidate.containsKey(field) && !Objects.equals(live.get(field), candidate.get(field)))
                .map(field -> new Difference(
                        paymentId, reference, field, live.getOrDefault(field, ""), candidate.getOrDefault(field, "")))
                .toList();
    }
}
