package io.h2h.review;

import io.h2h.api.Problem;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The payments that an operator named: by their ids, by their files', or, with no id, all in a state. */
final class Selection {
    private final Desk desk;
    private final PaymentState state;
    private final Set<Long> files = new LinkedHashSet<>();
    private final Map<Group, Set<Integer>> named = new LinkedHashMap<>();

    /** Throws if any id is unknown, before anything is done. */
    Selection(Desk desk, PaymentState state, List<String> ids) {
        this.desk = desk;
        this.state = state;
        desk.database().run(tx -> {
            for (String text : ids) {
                Optional<PaymentId> id = PaymentId.parse(text);
                if (id.isEmpty()) {
                    files.add(Desk.file(tx, text).id());
                    continue;
                }
                Group group = OpenPayments.groupOf(tx, id.get())
                        .orElseThrow(
                                () -> new IllegalArgumentException("There is no payment " + Problem.quote(text) + "."));
                named.computeIfAbsent(group, unused -> new LinkedHashSet<>())
                        .add(id.get().position());
            }
        });
        named.keySet().removeIf(group -> files.contains(group.fileId()));
    }

    /** A group at a time, with positions in the file. A payment named by its id is given whatever its state. */
    void forEach(BiConsumer<Group, List<Integer>> action) {
        if (files.isEmpty() && named.isEmpty()) {
            visit(null, action);
        }
        files.forEach(file -> visit(file, action));
        named.forEach((group, positions) -> action.accept(group, List.copyOf(positions)));
    }

    private void visit(@Nullable Long fileId, BiConsumer<Group, List<Integer>> action) {
        desk.visitGroups(state, fileId, group -> {
            int[] indexes = desk.database()
                    .call(tx -> PaymentTables.states(tx, group.fileId(), group.first()))
                    .indexesWhere(state::equals);
            action.accept(
                    group,
                    Arrays.stream(indexes)
                            .mapToObj(index -> group.first() + index)
                            .toList());
            return true;
        });
    }
}
