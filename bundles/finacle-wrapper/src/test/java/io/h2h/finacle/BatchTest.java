package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.DEBIT;
import static io.h2h.finacle.Fixtures.finacle;
import static io.h2h.finacle.Fixtures.posting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.sandbox.simulator.Simulator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchTest {
    private static final String ID = "7-1+a";

    private Path ledger;
    private Simulator simulator;
    private Finacle finacle;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        ledger = dir.resolve("ledger.ndjson");
        simulator = Simulator.start(0, ledger);
        finacle = finacle("http", simulator.port(), "inquiryScript=find.scr", "error.R1=FIN_005");
    }

    @AfterEach
    void stop() throws IOException {
        finacle.close();
        simulator.close();
    }

    @ParameterizedTest
    @EnumSource
    void theLargestBatchIsOneTransferWithEachPaymentsIdOnItsCredit(Dialect dialect) throws IOException {
        try (Finacle client = finacle("http", simulator.port(), "dialect=" + dialect)) {
            assertThat(whole(client.postBatch(batchOf(client.maxBatchCredits()))))
                    .isInstanceOf(PostingOutcome.Posted.class);
        }
        List<String> lines = Files.readAllLines(ledger);
        assertThat(lines).hasSize(Finacle.MAX_CREDITS).allMatch(line -> line.contains("\"trnId\":\"S1\""));
        assertThat(lines.get(1)).contains("\"paymentId\":\"7-2\"", "\"creditAccount\":\"C2\"", "\"amount\":\"10.50\"");
        assertThat(finacle.accountInquiry(DEBIT).availableBalance()).isEqualTo(new BigDecimal("999989500.00"));
    }

    @ParameterizedTest
    @CsvSource({"E0015,FIN_001", "GF3,FIN_002", "GF4,FIN_003"})
    void aRefusedDebitRejectsItWhole(String code, ErrorCode expected) throws IOException {
        assertThat(((PostingOutcome.Rejected) whole(refused(DEBIT, code)))
                        .reason()
                        .code())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"C2,GF3", "C3,GF4", "C1,R1", DEBIT + ",R1"})
    void aRefusalThatMayBeACreditsSplitsIt(String account, String code) throws IOException {
        assertThat(refused(account, code)).isInstanceOf(BatchOutcome.Split.class);
        assertThat(ledger).isEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"9999", "SYS", "UNMAPPED"})
    void anUnclearErrorIsNeverASplit(String code) throws IOException {
        assertThat(whole(refused("C2", code))).isInstanceOf(PostingOutcome.InDoubt.class);
    }

    @Test
    void aCreditThatCannotBeWrittenSplitsItUnsent() {
        PostingBatch batch = new PostingBatch(
                ID, List.of(posting("7-1", "0.005", "EUR", ""), posting("7-2", "0.005", "EUR", "")), false);
        assertThat(finacle.postBatch(batch)).isInstanceOf(BatchOutcome.Split.class);
        assertThat(ledger).isEmptyFile();
    }

    @Test
    void aCreditIsNotFoundOnlyIfItsBatchIsNotEither() throws IOException {
        assertThat(finacle.batchInquiry(credit(2), ID)).isEqualTo(new InquiryOutcome.NotFound());
        simulator.control("{\"dropAfterPosting\":1}");
        assertThat(whole(finacle.postBatch(batchOf(3)))).isInstanceOf(PostingOutcome.InDoubt.class);

        assertThat(finacle.batchInquiry(credit(2), ID)).isEqualTo(new InquiryOutcome.Posted("S1"));
        assertThat(finacle.batchInquiry(credit(4), ID))
                .as("like a script that sees only debits")
                .isInstanceOf(InquiryOutcome.Unknown.class);
    }

    @Test
    void aRestartedSimulatorDropsHalfABatch() throws IOException {
        finacle.postBatch(batchOf(2));
        finacle.postBatch(batchOf(3));
        simulator.close();
        Files.write(ledger, Files.readAllLines(ledger).subList(0, 4));
        simulator = Simulator.start(0, ledger);
        assertThat(Files.readAllLines(ledger)).hasSize(2);
    }

    @Test
    void remarksTooShortForABatchsIdMeanSinglePayments() {
        try (Finacle narrow = finacle("http", simulator.port(), "maxRemarks=27")) {
            assertThat(narrow.maxBatchCredits()).isOne();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"batchBooking=true", "maxCredits=1", "maxCredits=1001"})
    void theStepRefuses(String setting) {
        assertThatThrownBy(() -> new PostStep().check(new Settings(Fixtures.properties(setting))))
                .isInstanceOf(InvalidSetting.class);
    }

    private BatchOutcome refused(String account, String code) throws IOException {
        simulator.control("{\"reject\":{\"" + account + "\":\"" + code + "\"}}");
        return finacle.postBatch(batchOf(3));
    }

    private static PostingOutcome whole(BatchOutcome outcome) {
        return ((BatchOutcome.Whole) outcome).outcome();
    }

    private static PostingBatch batchOf(int count) {
        return new PostingBatch(
                ID, IntStream.rangeClosed(1, count).mapToObj(BatchTest::credit).toList(), false);
    }

    private static Posting credit(int number) {
        return new Posting("7-" + number, DEBIT, "C" + number, posting("").payment());
    }
}
