package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.CREDIT;
import static io.h2h.finacle.Fixtures.DEBIT;
import static io.h2h.finacle.Fixtures.posting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.ErrorCode;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.PostingOutcome.InDoubt;
import io.h2h.api.banking.PostingOutcome.NotSent;
import io.h2h.api.banking.PostingOutcome.Posted;
import io.h2h.api.banking.PostingOutcome.Rejected;
import io.h2h.sandbox.simulator.Simulator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatedCoreTest {
    private final List<Finacle> clients = new ArrayList<>();
    private Path ledger;
    private Simulator simulator;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        ledger = dir.resolve("ledger.ndjson");
        simulator = Simulator.start(0, ledger);
    }

    @AfterEach
    void stop() throws IOException {
        clients.forEach(Finacle::close);
        simulator.close();
    }

    @ParameterizedTest
    @EnumSource
    void postsAndInquiresInEachDialect(Dialect dialect) throws IOException {
        Finacle finacle = client("dialect=" + dialect);

        PostingOutcome outcome = finacle.postPayment(posting("7-1", "10.5", "NGN", "A & B ]]> <x> \0\ud800\uffff é"));

        assertThat(((Posted) outcome).coreReference()).matches("\\d{4}-\\d\\d-\\d\\d/S1");
        assertThat(Files.readAllLines(ledger))
                .containsExactly("{\"trnId\":\"S1\",\"paymentId\":\"7-1\",\"debitAccount\":\"" + DEBIT
                        + "\",\"creditAccount\":\"" + CREDIT
                        + "\",\"amount\":\"10.50\",\"currency\":\"NGN\",\"valueDate\":\"2027-01-04\"}");
        assertThat(finacle.accountInquiry(DEBIT))
                .isEqualTo(new AccountInfo(DEBIT, "NGN", new BigDecimal("999999989.50")));
    }

    @ParameterizedTest
    @EnumSource
    void onlyMappedErrorsRejectInEachDialect(Dialect dialect) throws IOException {
        Finacle finacle = client("dialect=" + dialect, "error.162=FIN_004");

        assertThat(rejection(refusedWith("E0015", finacle))).isEqualTo(ErrorCode.FIN_001);
        assertThat(rejection(refusedWith("GF3", finacle))).isEqualTo(ErrorCode.FIN_002);
        assertThat(rejection(refusedWith("162", finacle))).isEqualTo(ErrorCode.FIN_004);
        assertThat(((Rejected) refusedWith("GF4", finacle)).reason().detail())
                .isEqualTo("Line 2: the account is closed.");
        for (String code : List.of("9999", "SYS", "W0205")) {
            assertThat(((InDoubt) refusedWith(code, finacle)).cause()).contains("error " + code, "RequestUUID");
        }
    }

    @Test
    void aDefaultRejectionCanBeTurnedIntoDoubt() throws IOException {
        assertThat(refusedWith("GF3", client("error.GF3=doubt"))).isInstanceOf(InDoubt.class);
    }

    @ParameterizedTest
    @CsvSource({"162,FIN_004", "GF4,FIN_003", "SYS,FIN_007"})
    void aRefusedInquiryIsNamed(String code, String expected) throws IOException {
        simulator.control("{\"reject\":{\"1\":\"" + code + "\"}}");
        assertThatThrownBy(() -> client("error.162=FIN_004").accountInquiry("1"))
                .hasMessageStartingWith(expected)
                .hasMessageNotContaining(code);
    }

    @ParameterizedTest
    @CsvSource({"162", "GF3"})
    void anInquiryAnsweredWithAnUnmappedCodeHasARefusalAsItsCause(String code) throws IOException {
        simulator.control("{\"reject\":{\"1\":\"" + code + "\"}}");
        assertThatThrownBy(() -> client("error.GF3=doubt").accountInquiry("1"))
                .hasMessageStartingWith("FIN_007")
                .cause()
                .hasMessageStartingWith("FIN_005")
                .hasMessageNotContaining(code);
    }

    @ParameterizedTest
    @CsvSource({"SYS", "9999"})
    void theCoresOwnFailureIsNoAnswerToAnInquiry(String code) throws IOException {
        simulator.control("{\"reject\":{\"1\":\"" + code + "\"}}");
        assertThatThrownBy(() -> client().accountInquiry("1"))
                .hasMessageStartingWith("FIN_007")
                .hasNoCause();
    }

    @ParameterizedTest
    @CsvSource({"dropAfterPosting,2", "dropBeforePosting,1"})
    void aDroppedConnectionIsADoubtAndIsNeverRepeated(String drop, int postings) throws IOException {
        Finacle finacle = client();
        finacle.postPayment(posting("7-1"));
        simulator.control("{\"" + drop + "\":1}");

        assertThat(finacle.postPayment(posting("7-2"))).isInstanceOf(InDoubt.class);
        assertThat(Files.readAllLines(ledger)).hasSize(postings);
        assertThat(finacle.postPayment(posting("7-3"))).isInstanceOf(Posted.class);
    }

    @Test
    void aSlowCoreIsADoubt() throws IOException {
        simulator.control("{\"latencyMs\":60000}");
        assertThat(((InDoubt) client("responseTimeout=1s").postPayment(posting("7-1"))).cause())
                .contains("within 1000 ms");
    }

    @Test
    void aCoreThatRestartsCausesNoDoubt() throws IOException {
        Finacle finacle = client("maxIdle=10m");
        int port = simulator.port();
        finacle.postPayment(posting("7-1"));

        simulator.close();
        assertThat(finacle.postPayment(posting("7-2"))).isInstanceOf(NotSent.class);
        assertThatThrownBy(() -> finacle.accountInquiry(DEBIT))
                .hasMessage("FIN_007: Core banking gave no balance.")
                .hasNoCause();
        simulator = Simulator.start(port, ledger);

        assertThat(finacle.postPayment(posting("7-2"))).isInstanceOf(Posted.class);
        assertThat(Files.readAllLines(ledger)).hasSize(2);
    }

    @Test
    void closingLetsABegunCallFinishAndSendsNoMore() throws Exception {
        Finacle finacle = client();
        simulator.control("{\"latencyMs\":500}");
        Future<PostingOutcome> begun = CompletableFuture.supplyAsync(() -> finacle.postPayment(posting("7-1")));
        await().until(() -> Files.size(ledger) > 0);

        finacle.close();

        assertThat(begun.get()).isInstanceOf(Posted.class);
        assertThat(finacle.postPayment(posting("7-2"))).isInstanceOf(NotSent.class);
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("h2h-finacle")));
    }

    @Test
    void sixtyFourCallersPostEachPaymentOnce() throws Exception {
        Finacle finacle = client();
        ExecutorService callers = Executors.newFixedThreadPool(finacle.maxConcurrency());
        List<Future<PostingOutcome>> outcomes = new ArrayList<>();
        for (int i = 1; i <= 1500; i++) {
            String id = "7-" + i;
            outcomes.add(callers.submit(() -> finacle.postPayment(posting(id))));
        }
        callers.shutdown();

        for (Future<PostingOutcome> outcome : outcomes) {
            assertThat(outcome.get()).isInstanceOf(Posted.class);
        }
        assertThat(Files.readAllLines(ledger).stream().map(line -> line.split(",")[1]))
                .hasSize(1500)
                .doesNotHaveDuplicates();
    }

    private Finacle client(String... settings) {
        Finacle finacle = Fixtures.finacle("http", simulator.port(), settings);
        clients.add(finacle);
        return finacle;
    }

    private PostingOutcome refusedWith(String code, Finacle finacle) throws IOException {
        simulator.control("{\"reject\":{\"" + CREDIT + "\":\"" + code + "\"}}");
        return finacle.postPayment(posting("7-1"));
    }

    private static ErrorCode rejection(PostingOutcome outcome) {
        return ((Rejected) outcome).reason().code();
    }
}
