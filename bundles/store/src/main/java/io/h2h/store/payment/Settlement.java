package io.h2h.store.payment;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.host.operator.FileState;
import io.h2h.host.step.Routing;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.posting.DatabaseIdentity;
import io.h2h.store.posting.Pauses;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The changes to one group that are made under no claim: by an inquiry, an extract or operators. Each method returns why
 * it refused, or nothing if the change is made. Positions are those in the file.
 */
public final class Settlement {
    public static final String UNTRUSTED =
            "The database may have forgotten postings; reconcile it with core banking first.";

    private static final int MAX_REFERENCE_CHARS = 100;
    private static final Problem REFUSED = new Problem(ErrorCode.SYS_006, "The bank rejected it after review.");
    private static final Problem DISCARDED = new Problem(ErrorCode.SYS_006, "The bank could not process it.");
    private static final Problem DISPUTED =
            new Problem(ErrorCode.FIN_006, "Core banking may have posted it already; the bank is checking.");
    private static final String UNSCREENED = "Its file is still being screened.";
    private static final String UNPAYABLE =
            "Screening rejected it. Have any posting of it reversed in core banking, and then reject it.";

    private final Transaction tx;
    private final OpenPayments.Group group;
    private final String node;
    private final GroupStates states;
    private final boolean trusted;
    private final Supplier<List<StoredPayment>> payments;
    private final Supplier<Map<Integer, Doubt>> doubts;
    private final Supplier<Map<String, List<Integer>>> batches = Suppliers.memoize(this::readBatches);
    private final Supplier<History> history = Suppliers.memoize(this::readHistory);
    private final Supplier<Instant> now;
    private final Supplier<Boolean> allPaused;
    private final List<Change> made = new ArrayList<>();

    /** Locks the group until the transaction ends. Take one group to a transaction. */
    public Settlement(Transaction tx, OpenPayments.Group group, String node, boolean synchronousStandby) {
        tx.beImpatient();
        this.tx = tx;
        this.group = group;
        this.node = node;
        this.states = PaymentTables.lockStates(tx, group.fileId(), group.first());
        this.trusted = DatabaseIdentity.doubt(tx, synchronousStandby).isEmpty();
        this.payments = Suppliers.memoize(() -> PaymentTables.payments(tx, group.fileId(), group.first()));
        this.doubts = Suppliers.memoize(() -> OpenPayments.doubts(tx, group));
        this.now = Suppliers.memoize(() -> now(tx));
        this.allPaused = Suppliers.memoize(() ->
                Pauses.all(tx).stream().anyMatch(pause -> pause.partnerId().equals(Pauses.ALL)));
    }

    /** The clock that the journal goes by, and so the one to date evidence with. */
    public static Instant now(Transaction tx) {
        return tx.first("SELECT clock_timestamp() AS at", row -> Transaction.instant(row, "at"))
                .orElseThrow();
    }

    public static boolean isReference(String text) {
        return !text.isBlank()
                && text.length() <= MAX_REFERENCE_CHARS
                && text.chars().noneMatch(Character::isISOControl);
    }

    public PaymentState stateOf(int position) {
        return states.get(position - group.first());
    }

    public StoredPayment payment(int position) {
        return payments.get().get(position - group.first());
    }

    /** The group's journal as it was saved, oldest first. */
    public List<PaymentTables.JournalRow> journal() {
        return PaymentTables.journal(tx, group.fileId(), group.first());
    }

    /** The core has a payment that was in doubt. */
    public Optional<String> posted(int position, String coreReference) {
        return unless(position, PaymentState.IN_DOUBT).or(() -> markPosted(position, coreReference));
    }

    /** The core does not have a payment that was in doubt, and never will: it is sent again. */
    public Optional<String> notPosted(
            int position, int intent, Doubt.Absence absence, Duration longestProcessing, String evidence) {
        return unless(position, PaymentState.IN_DOUBT).or(this::unlessTrusted).or(() -> {
            Doubt doubt = requireNonNull(doubts.get().get(position));
            if (doubt.intent() != intent) {
                return Optional.of("It has been sent again since, and this is another doubt.");
            }
            if (absence.until().isAfter(now.get())) {
                return Optional.of("The evidence ends in the future.");
            }
            return unlessBatchUnpaid(doubt)
                    .or(() -> doubt.objectionTo(absence, longestProcessing))
                    .or(() -> make(new Change(position - group.first(), PaymentState.READY, null, evidence)));
        });
    }

    /** The core has a payment whose posting a restore has forgotten. Only while nothing at all can be posted. */
    public Optional<String> recovered(int position, String coreReference) {
        if (!postingStopped()) {
            return Optional.of("The database is trusted and posting goes on; pause all posting first.");
        }
        PaymentState state = stateOf(position);
        if (!state.isUnsent() && !state.isOpenIntent() && state != PaymentState.HELD) {
            return Optional.of("It is " + state + ".");
        }
        return unlessScreened().or(() -> markPosted(position, coreReference));
    }

    /**
     * The core or clearing has something under an unsent payment's id, so operators must decide whether it is sent. A
     * hold for another reason is replaced: it could be cancelled, or released by people who know nothing of this.
     */
    public Optional<String> holdUnsent(int position, String note) {
        PaymentState state = stateOf(position);
        if (!state.isUnsent() && state != PaymentState.HELD) {
            return Optional.of("It is " + state + ".");
        }
        int index = position - group.first();
        return isDisputed(index) ? Optional.empty() : make(new Change(index, PaymentState.HELD, DISPUTED, note));
    }

    public boolean screened() {
        return states.screened();
    }

    /** Whether nothing at all can be posted. */
    public boolean postingStopped() {
        return !trusted || allPaused.get();
    }

    public Optional<String> release(int position, String note) {
        return unless(position, PaymentState.HELD)
                .or(this::unlessScreened)
                .or(() -> payment(position).routing() == null ? Optional.of(UNPAYABLE) : Optional.empty())
                .or(() -> make(new Change(position - group.first(), PaymentState.READY, null, note)));
    }

    public Optional<String> rejectHeld(int position, String note) {
        return unless(position, PaymentState.HELD)
                // A disputed hold outlasts a discard, after which its group is never screened.
                .or(() -> isDisputed(position - group.first()) ? Optional.empty() : unlessScreened())
                .or(this::unlessTrusted)
                .or(() -> make(new Change(position - group.first(), PaymentState.REJECTED, REFUSED, note)));
    }

    /** Rejects all that is known not to have been sent. A group that screening never finished loses its undisputed holds too. */
    public Optional<String> discardUnsent(String note) {
        return unlessTrusted().or(() -> {
            for (int index : states.indexesWhere(
                    state -> state.isUnsent() || (state == PaymentState.HELD && !states.screened()))) {
                if (!isDisputed(index)) {
                    make(new Change(index, PaymentState.REJECTED, DISCARDED, note));
                }
            }
            return Optional.empty();
        });
    }

    /** Writes the changes, and has the file looked at again so that the partner is told. Returns what changed. */
    public List<PaymentId> save() {
        List<PaymentId> changed = made.stream()
                .map(change -> new PaymentId(group.fileId(), group.first() + change.index()))
                .toList();
        if (!made.isEmpty()) {
            Journal.save(tx, group.fileId(), states, made, node, 0);
            // A file in screening gets its postings when it leaves; they would otherwise report on half a file.
            if (FileTable.find(tx, group.fileId()).orElseThrow().state() != FileState.SCREENING
                    || FileTable.lockState(tx, group.fileId()) != FileState.SCREENING) {
                WorkQueue.addPosting(tx, group.fileId(), group.first());
            }
            made.clear();
        }
        return changed;
    }

    private Optional<String> markPosted(int position, String coreReference) {
        Routing routing = payment(position).routing();
        if (routing == null || !isReference(coreReference)) {
            return Optional.of(routing == null ? "It has no route." : "It needs the core's reference.");
        }
        return make(
                Change.outcome(position - group.first(), new PostingOutcome.Posted(coreReference), routing.ownBank()));
    }

    private Optional<String> make(Change change) {
        states.set(change);
        made.add(change);
        return Optional.empty();
    }

    /** Whether it is held because it may have been paid, as far as the saved journal tells. */
    private boolean isDisputed(int index) {
        return states.get(index) == PaymentState.HELD
                && history.get().last(index).isDisputed();
    }

    private Optional<String> unless(int position, PaymentState wanted) {
        PaymentState state = stateOf(position);
        return state == wanted ? Optional.empty() : Optional.of("It is " + state + ", not " + wanted + ".");
    }

    /** A batch is posted all or nothing, so a search that finds only some of it is not to be trusted. */
    private Optional<String> unlessBatchUnpaid(Doubt doubt) {
        if (doubt.batchId().isEmpty()) {
            return Optional.empty();
        }
        // One that clearing has returned since was posted too.
        return batches.get().getOrDefault(doubt.batchId(), List.of()).stream()
                .filter(index -> states.get(index).isPaid()
                        || (states.get(index) == PaymentState.REJECTED
                                && history.get().posting(index) != null))
                .findFirst()
                .map(index -> "It went in batch " + doubt.batchId() + " with "
                        + new PaymentId(group.fileId(), group.first() + index) + ", which is posted.");
    }

    private History readHistory() {
        return new History(states.size(), journal());
    }

    /** The indexes of the payments whose latest intent was in each batch. */
    private Map<String, List<Integer>> readBatches() {
        Map<Integer, String> batchIds = new TreeMap<>();
        journal().stream()
                .flatMap(row -> row.changes().stream())
                .filter(change -> change.state() == PaymentState.SENDING)
                .forEach(intent -> batchIds.put(intent.index(), intent.batchId()));
        return batchIds.keySet().stream().collect(Collectors.groupingBy(batchIds::get));
    }

    private Optional<String> unlessScreened() {
        return states.screened() ? Optional.empty() : Optional.of(UNSCREENED);
    }

    private Optional<String> unlessTrusted() {
        return trusted ? Optional.empty() : Optional.of(UNTRUSTED);
    }
}
