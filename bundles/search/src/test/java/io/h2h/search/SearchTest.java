package io.h2h.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Search;
import io.h2h.host.operator.Today;
import io.h2h.host.partner.Page;
import io.h2h.host.step.Routing;
import io.h2h.store.TestDatabase;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Claim;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static final String DEBIT = "DE02100100100006820101";
    private static final Problem WHY = new Problem(ErrorCode.VAL_016, "Too large.");

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private StoredSearch search;

    @BeforeEach
    void migrate() {
        SearchComponent.migrated(store.database());
        search = new StoredSearch(
                store::database, SearchTest::named, () -> Instant.now().minusSeconds(3600));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsReferencesAndAccountsAsPeopleTypeThemWhetherIndexedOrNot(boolean indexed) {
        List<StoredPayment> payments = payments(10);
        Payment amended = payment("Inv-3", "NL91ABNA0417164300");
        payments.set(3, new StoredPayment(payments.get(3).submitted(), amended, null));
        payments.set(9, stored(payment("Müller 7", "X9")));
        long file = file(payments, 4, FileState.COMPLETED);
        if (indexed) {
            index();
        }

        assertThat(search.lag().payments()).isEqualTo(indexed ? 0 : 10);
        assertThat(ids(" inv-5\u00a0")).containsExactly(id(file, 5));
        assertThat(ids("MÜLLER 7")).containsExactly(id(file, 9));
        assertThat(ids("nl91 abna\u00a00417 1643 00"))
                .isEqualTo(ids("ACCOUNT3"))
                .containsExactly(id(file, 3));
        assertThat(ids(id(file, 7))).containsExactly(id(file, 7));
        assertThat(ids(DEBIT)).hasSize(10);
        assertThat(List.of("INV", "INV-55", "%", "' OR true --", "\0"))
                .allSatisfy(text -> assertThat(ids(text)).isEmpty());
    }

    @Test
    void pagesGiveEachPaymentOnceNewestFileFirstAcrossIndexedAndWaitingGroups() {
        long older = file(payments(1500), 1, FileState.COMPLETED);
        index();
        long newer = file(payments(70), 30, FileState.SCREENING);
        index();

        assertThat(search.lag().payments()).isEqualTo(70);
        assertThat(ids(DEBIT))
                .isEqualTo(Stream.concat(
                                IntStream.range(0, 70).mapToObj(i -> id(newer, i)),
                                IntStream.range(0, 1500).mapToObj(i -> id(older, i)))
                        .toList());
    }

    @Test
    void aFilterHasAllItsTermsAndRarelyAnother() {
        file(payments(2000), 2000, FileState.COMPLETED);
        index();
        Random random = new Random(1);

        assertThat(random.ints(100, 0, 2000)).allMatch(i -> mayHave("INV-" + i));
        assertThat(IntStream.range(2000, 3000).filter(i -> mayHave("INV-" + i)).count())
                .isLessThan(8);
    }

    @Test
    void theStoredHashNeverChanges() {
        long hash = new Term("a").hash();

        assertThat(hash).isEqualTo(0xaf63fc4c860222ecL);
        assertThat(GroupFilter.selector(hash) + " " + GroupFilter.mask(hash))
                .isEqualTo("386524141 x0000200040000000000001020000000000100000000000202000000400000000");
    }

    @Test
    void theIndexerYieldsToPostingButNotForLong() {
        file(payments(5), 5, FileState.POSTING);
        store.receiveFile();
        store.claimPayments().orElseThrow();
        index();
        assertThat(search.lag().payments()).isEqualTo(5);

        store.update(
                "UPDATE payment_file SET received_at = received_at - ? * interval '1 s'", Indexer.PATIENCE.toSeconds());
        index();
        assertThat(search.lag()).isEqualTo(new Search.Lag(0, null));
    }

    @Test
    void theIndexGoesWithItsFile() {
        file(payments(5), 2, FileState.PENDING);
        index();
        assertThat(store.count("search_filter")).isEqualTo(3);

        store.update("DELETE FROM payment_file");
        assertThat(store.count("search_filter") + store.count("search_backlog")).isZero();
        assertThat(ids(DEBIT)).isEmpty();
    }

    @Test
    void todayCountsEachFileOnceBeforeAndAfterItIsSummedUpAndSaysWhatIsStuck() {
        long held = file(
                payments(3),
                3,
                FileState.PENDING,
                new Change(1, PaymentState.HELD, WHY, ""),
                new Change(2, PaymentState.REJECTED, WHY, ""));
        file(payments(1), 1, FileState.COMPLETED, new Change(0, PaymentState.REJECTED, WHY, ""));
        file(List.of(), 1, FileState.DUPLICATE);
        Today.Counts expected = new Today.Counts(3, 1, 0, 2, 2);
        assertThat(search.volumes().total()).isEqualTo(expected);

        index();
        index();
        assertThat(store.count("search_backlog")).isOne();
        assertThat(search.volumes().byPartner()).isEqualTo(Map.of("ACME", expected));
        assertThat(search.volumes().submitted()).isEqualTo(Map.of("EUR", new BigDecimal("42.00")));
        assertThat(search.stuck(5).listed()).singleElement().satisfies(file -> {
            assertThat(file.cause()).isEqualTo(Today.Cause.HELD);
            assertThat(file.reason().detail()).isEqualTo("1 payment. Too large.");
        });
        assertThat(search.paymentsOf(FileIds.text(held), Status.PDNG, id(held, 1), 5)
                        .items())
                .extracting(Search.Hit::state)
                .containsExactly("HELD");
    }

    @Test
    void findsFilesByAPartOfTheirNameAndRefusesWhatCannotBeAsked() {
        String older = FileIds.text(file(List.of(), 1, FileState.REJECTED));
        String newer = FileIds.text(file(List.of(), 1, FileState.COMPLETED));

        assertThat(search.files("PAY.", null, null, null, 1))
                .isEqualTo(new Page<>(named(newer).stream().toList(), newer));
        assertThat(search.files("", "ACME", null, newer, 1).items())
                .extracting(FileInfo::id)
                .containsExactly(older);
        assertThat(search.files(older, null, FileState.REJECTED, null, 9).items())
                .hasSize(1);
        assertThat(search.files("p_y%", null, null, null, 9).items()).isEmpty();
        assertThatThrownBy(() -> search.payments("x".repeat(201), null, 1)).hasMessageContaining("at most 200");
        assertThatThrownBy(() -> search.payments("x", "?", 1)).hasMessageContaining("earlier page");
    }

    private boolean mayHave(String text) {
        long hash = Term.hash(text);
        String mask = GroupFilter.mask(hash);
        return store.database()
                .apart(tx -> tx.first(
                        "SELECT FROM search_filter WHERE " + GroupFilter.MAY_HAVE,
                        row -> true,
                        GroupFilter.selector(hash),
                        mask,
                        mask))
                .isPresent();
    }

    private void index() {
        new Indexer(store.database()).catchUp();
    }

    private List<String> ids(String text) {
        List<String> ids = new ArrayList<>();
        String after = null;
        do {
            Page<Search.Hit> page = search.payments(text, after, 47);
            page.items().forEach(hit -> ids.add(hit.result().id()));
            after = page.next();
        } while (after != null);
        return ids;
    }

    private long file(List<StoredPayment> payments, int groupSize, FileState state, Change... verdicts) {
        long file = store.receiveFile();
        Claim claim = store.claimPayments().orElseThrow();
        store.database().run(tx -> {
            int first = 0;
            for (List<StoredPayment> group : Lists.partition(payments, groupSize)) {
                new StateMachine(claim).insert(tx, first, group, List.of(verdicts), true);
                first += group.size();
            }
            FileTable.moveTo(tx, file, state);
            tx.update("DELETE FROM work WHERE file_id = ?", file);
        });
        return file;
    }

    private static Optional<FileInfo> named(String id) {
        return Optional.of(new FileInfo(
                id, "", "", "", Instant.EPOCH, FileState.RECEIVED, Status.RCVD, Map.of(), 0, null, null, 0));
    }

    private static String id(long file, int position) {
        return new PaymentId(file, position).toString();
    }

    private static List<StoredPayment> payments(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> stored(payment("Inv-" + i, "ACCOUNT" + i)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static StoredPayment stored(Payment payment) {
        return new StoredPayment(payment, payment, new Routing("1", "2", true));
    }

    private static Payment payment(String reference, String account) {
        return new Payment(
                1,
                "",
                "",
                reference,
                new Party("", DEBIT, "", ""),
                new Party("Ada", account, "", ""),
                new BigDecimal("10.50"),
                "EUR",
                LocalDate.of(2027, 1, 4),
                "",
                Map.of());
    }
}
