package io.h2h.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.h2h.store.TestDatabase;
import io.h2h.store.file.AuditTrail;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Version;

class EventChannelsTest {
    private static final String CLEARING =
            "events: [{name: clearing, type: kafka, codes: [PAYMENT_POSTED, FILE_RECEIVED], topic: '007', password: 'env:PASS'}]";

    @RegisterExtension
    final TestDatabase tables = new TestDatabase();

    private LiveConfiguration live;
    private YamlEditor editor;

    @BeforeEach
    void startNode() {
        Plugins plugins = new Plugins(List.of(new Plugins.Offer(
                Plugins.Kind.BROKER,
                "kafka",
                "",
                Version.emptyVersion,
                settings -> settings.allowOnly("topic", "password"))));
        live = new LiveConfiguration(tables.database(), "production");
        editor = Samples.editor(tables.database(), live, plugins, false);
    }

    @AfterEach
    void stopNode() {
        live.close();
    }

    @Test
    void channelsAreStoredExportedLeftAloneAndRemoved() {
        assertThat(editor.apply(CLEARING, "ada", true)).containsExactly("Add event channel clearing.");
        assertThat(tables.count("event_channel_def")).isZero();

        editor.apply(CLEARING, "ada", false);
        assertThat(editor.export(null)).contains("topic: \"007\"", "env:PASS");
        assertThat(editor.apply(editor.export(null), "ada", false)).isEmpty();
        assertThat(editor.apply("partners: []", "ada", false)).isEmpty();
        assertThat(tables.count("event_channel_def")).isEqualTo(2);

        assertThat(editor.apply("events: []", "ada", false))
                .contains("Remove event channel clearing.")
                .hasSize(2);
        assertThat(tables.count("event_channel_def")).isZero();
    }

    @Test
    void aChangeIsAuditedOnceAndWakesPostingsThatWaitForClearing() {
        tables.receiveFile();
        tables.update("UPDATE work SET due_at = now() + interval '1 h', wait_code = 'FIN_008', wait_detail = ''");

        editor.apply(CLEARING, "ada", false);
        editor.apply(CLEARING, "bob", false);

        assertThat(tables.database().call(tx -> AuditTrail.of(tx, AuditTrail.NO_FILE)).stream()
                        .map(event -> event.event() + " " + event.detail()))
                .containsExactly("CONFIG_PUBLISHED By ada: Add event channel clearing.");
        assertThat(tables.claimPayments()).isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: kafak, codes: [A]}                            | no such broker
            {type: kafka}                                        | is required
            {type: kafka, codes: []}                             | at least one
            {type: kafka, codes: [posted]}                       | capitals
            {type: kafka, codes: [A], password: hunter2}         | reference
            {type: kafka, codes: [A], topik: t}                  | topik
            {type: kafka, codes: [A], topic: [a, b]}             | topic
            {type: kafka, codes: [A]}, {type: kafka, codes: [B]} | already
            """)
    void aBadChannelIsRefused(String channels, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> editor.apply("events: [" + channels + "]", "ada", false))
                .withMessageContaining(cause)
                .withMessageNotContaining("hunter2");
    }
}
