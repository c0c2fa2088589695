package io.h2h.config;

import static io.h2h.config.Samples.BANK;
import static io.h2h.config.Samples.acme;
import static io.h2h.config.Samples.partner;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.InvalidSetting;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.testing.NamedNode;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Version;
import org.postgresql.ds.PGSimpleDataSource;
import org.xml.sax.SAXException;

class StoredConfigurationTest {
    private static final String PROFILE = "profile ACME/PAYMENT (environment any)";

    private static LocalPostgres postgres;
    private static Database database;

    private LiveConfiguration live;
    private YamlEditor editor;

    @BeforeAll
    static void startDatabase() throws IOException {
        postgres = LocalPostgres.throwaway();
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(postgres.jdbcUrl());
        database = Database.open(source);
    }

    @AfterAll
    static void stopDatabase() throws IOException {
        postgres.close();
    }

    @BeforeEach
    void startNode() {
        live = new LiveConfiguration(database, "production");
        editor = editorOf(live, Samples.NO_FINGERPRINTS);
    }

    @AfterEach
    void stopNode() {
        live.close();
        database.run(tx -> tx.update("""
                DELETE FROM route_step; DELETE FROM validation_rule; DELETE FROM integration_profile;
                DELETE FROM channel_config; DELETE FROM partner_key; DELETE FROM partner; DELETE FROM bank;
                DELETE FROM transform_spec; DELETE FROM ack_template; DELETE FROM flow_definition;
                DELETE FROM xml_schema; DELETE FROM config_change"""));
    }

    @Test
    void aFormatThatIsNotInstalledIsPointedOut() {
        String profile = """
                profiles: [{steps: {intake: [PGP_DECRYPT, {TRANSFORM_INBOUND: {format: %s}}, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]}}]""";

        assertThat(editor.apply(BANK + acme(profile.formatted("xslx")), "ada", true))
                .contains("Note: format 'xslx' is not installed on this node, so files wait for it.");
        assertThat(editor.apply(BANK + acme(profile.formatted("CSV")), "ada", true))
                .noneMatch(line -> line.contains("format"));
    }

    @Test
    void aChangeIsToldServedAtOnceAndLogged() {
        String yaml =
                BANK + acme("channels: [{type: mailbox, user: acme}, {name: off, type: mailbox, enabled: false}]");
        List<String> told = editor.apply(yaml, "ada", true);
        assertThat(live.partners()).isEmpty();
        assertThat(editor.apply(yaml, "ada", false))
                .isEqualTo(told)
                .containsExactly(
                        "Add the bank.",
                        "Add partner ACME.",
                        "Add channel ACME/mailbox.",
                        "Add channel ACME/off.",
                        "Add " + PROFILE + " as version 1.",
                        "Note: channel type mailbox is not installed on this node, so its settings are unchecked and files wait for it.");
        assertThat(live.channels("mailbox")).extracting(ChannelConfig::name).containsExactly("mailbox");
        assertThat(editor.apply(yaml, "bob", false)).isEmpty();
        assertThat(column("SELECT actor || ' ' || changes[2] FROM config_change"))
                .containsExactly("ada Add partner ACME.");
        assertThat(column("SELECT document FROM config_change")).containsExactly(editor.export(null));

        assertThat(apply(acme("enabled: false\nchannels: [{type: mailbox, user: acme}]")))
                .containsExactly("Change partner ACME: enabled.", "Remove channel ACME/off.");
        assertThat(live.channels("mailbox")).isEmpty();
    }

    @Test
    void aChangedTransformGivesItsUsersNewVersionsAndOlderFilesKeepTheirs() {
        String transform = "transforms: [{name: t, engine: jsonata, spec: %s}]\n";
        String user = acme("profiles: [{steps: {posting: [], intake: [PGP_DECRYPT, {TRANSFORM_INBOUND: {spec: t}}]}}]");
        assertThatThrownBy(() -> apply(BANK + user))
                .hasMessageStartingWith("Line 9: step TRANSFORM_INBOUND names the transform t, which is neither");
        apply(BANK + transform.formatted("a") + user + partner("OTHER", ""));
        long first = current().id();
        assertThat(apply(editor.export(null))).isEmpty();

        assertThat(apply(transform.formatted("b")))
                .startsWith("Change transform t as version 2.", "Change " + PROFILE + " as version 2: transform t.")
                .noneMatch(change -> change.contains("OTHER"));
        try (LiveConfiguration other = new LiveConfiguration(database, "production")) {
            assertThat(Stream.of(first, current().id())
                            .map(id -> other.profile(id)
                                    .definition(Definition.Kind.TRANSFORM, "t")
                                    .settings()
                                    .text("spec")))
                    .containsExactly("a", "b");
        }
        assertThat(editor.draft(transform.formatted("c") + user, "ACME")
                        .profiles()
                        .get(0)
                        .definitions()
                        .get(0)
                        .settings()
                        .text("spec"))
                .isEqualTo("c");

        String removal = "transforms: [{name: t, remove: true}]\n";
        assertThatThrownBy(() -> apply(removal)).hasMessageContaining("partner ACME uses it");
        assertThat(apply(removal + acme(""))).startsWith("Remove transform t.");
        assertThat(live.current(Definition.Kind.TRANSFORM)).isEmpty();
        assertThat(live.version(Definition.Kind.TRANSFORM, "t", 1)).isPresent();
    }

    @Test
    void aProfileKeepsWhatItsFlowsUseAndAFaultHasItsLine() {
        Plugins flows = new Plugins(List.of(), flow -> {
            if (flow.settings().has("wrong")) {
                throw new InvalidSetting("steps/1/log", "is wrong");
            }
            return Optional.of(flow.settings().list("calls").stream()
                    .map(name -> new Definition.Name(Definition.Kind.FLOW, name))
                    .toList());
        });
        editor = Samples.editor(database, live, flows, false);
        apply(BANK + "flows: [{name: A, calls: B}, {name: B, calls: A}, {name: C}]\n"
                + acme("profiles: [{steps: {screening: [A]}}]"));
        assertThat(current().definitions()).extracting(Definition::name).containsExactly("A", "B");
        assertThatThrownBy(() -> apply("flows:\n- name: A\n  wrong: x\n  steps:\n  - a: b\n  - log: c"))
                .hasMessageStartingWith("Line 6: flow A: ");
        assertThatThrownBy(() -> apply("flows: [{name: A, calls: Z}]")).hasMessageContaining("names the flow Z");
        assertThatThrownBy(() -> apply("flows: [{name: BUSINESS_VALIDATE}]"))
                .hasMessageContaining("is the code of a step");
    }

    @Test
    void aProgramFromAFileIsStoredAndExportedUnchanged(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("spec");
        for (String text : List.of("{\n  'é': a \n\n\tb}\n", "a\n  b # c\n\n- d\n", " a", "x\n\n")) {
            Files.writeString(file, "\uFEFF" + text.replace("\n", "\r\n"));
            apply("ackTemplates: [{name: t, payment: 'file:" + file + "'}]");
            assertThat(live.current(Definition.Kind.ACK_TEMPLATE)
                            .get(0)
                            .settings()
                            .text("payment"))
                    .isEqualTo(text);
            assertThat(apply(editor.export(null))).isEmpty();
        }
    }

    @Test
    void aProfileGetsAVersionOnlyWhenItDiffersAndNoVersionIsLost() {
        apply(BANK + acme(""));
        IntegrationProfile first = current();
        apply(acme("name: Renamed\nprofiles: [{batchSize: 2000}]"));
        assertThat(current()).isSameAs(first);

        String changed = acme("name: Renamed\nprofiles: [{batchSize: 5, steps: {screening: [X]}}]");
        assertThat(apply(changed))
                .hasSize(2)
                .startsWith("Change " + PROFILE + " as version 2: batchSize, steps.")
                .last()
                .asString()
                .startsWith("Note: step X is not installed");
        IntegrationProfile second = current();
        assertThat(apply(acme("name: Renamed\nprofiles: []"))).containsExactly("Retire " + PROFILE + ".");
        assertThat(live.currentProfile("ACME", "PAYMENT")).isEmpty();
        try (LiveConfiguration other = new LiveConfiguration(database, "production")) {
            assertThat(other.profile(first.id())).isEqualTo(first).isSameAs(other.profile(first.id()));
            assertThat(other.profile(second.id())).isEqualTo(second);
            assertThatThrownBy(() -> other.profile(-1)).hasMessageStartingWith("SYS_003");
        }
        assertThat(apply(changed)).startsWith("Reinstate version 2 of " + PROFILE + ".");
        assertThat(current()).isEqualTo(second);
    }

    @Test
    void theNodesEnvironmentBeatsAny() {
        apply(BANK + acme("profiles: [{batchSize: 1}, {environment: test, batchSize: 2}]"));
        assertThat(current().batchSize()).isEqualTo(1);
        apply(acme("profiles: [{batchSize: 1}, {environment: production, batchSize: 3}]"));
        assertThat(current().batchSize()).isEqualTo(3);
    }

    @Test
    void partnersNeedABankThatOwnsTheirIbans() {
        assertThatThrownBy(() -> apply(acme(""))).hasMessageStartingWith("Line 2: no bank");
        assertThatThrownBy(() -> apply(BANK + acme("debitAccounts: [NL02ABNA0123456789]")))
                .hasMessageStartingWith("Line 9: debit account ****6789 of partner ACME is not at this bank");
        assertThat(live.refresh().bank()).isEmpty();
        apply(BANK + acme("debitAccounts: [DE02100100100006820101]"));
        assertThatThrownBy(() -> apply(BANK.replace("10010010", "20020020")))
                .hasMessageStartingWith("Line 1: debit account ****0101 of partner ACME");
    }

    @Test
    void aSourceOfFilesBelongsToOneChannel() {
        String channels =
                "channels: [{type: mailbox, user: u}, {type: directory, inbox: /in}, {type: sftp, host: h, user: u, inbox: in}]";
        apply(BANK + acme(channels));
        for (String taken : List.of(
                "mailbox, user: u", "directory, inbox: /x/../in/", "sftp, host: H, port: 22, user: u, inbox: in")) {
            assertThatThrownBy(() -> apply("partners:\n" + partner("B", "channels: [{type: " + taken + "}]")))
                    .hasMessageStartingWith("Line 4: ")
                    .hasMessageEndingWith("of partner ACME.");
        }
        apply(acme("channels: [{type: sftp, host: other, user: u, inbox: in}]") + partner("B", channels));
        assertThat(live.channels("mailbox"))
                .extracting(ChannelConfig::partnerId)
                .containsExactly("B");
    }

    @Test
    void aMailboxWithNoUserTakesItsPartnersId() {
        apply(BANK + acme("channels: [{type: mailbox}]"));
        assertThatThrownBy(() -> apply("partners:\n" + partner("B", "channels: [{type: mailbox, user: ACME}]")))
                .hasMessage("Line 4: the mailbox user 'ACME' is already used by channel mailbox of partner ACME.");
    }

    @Test
    void aTopicBelongsToOneChannelAndTheBanksKafkaUserToAny() {
        String kafka = "channels: [{type: kafka, user: h2h, topic: %s, replyTopic: %s}]";
        apply(BANK + acme(kafka.formatted("in", "out")));
        for (String[] topics : new String[][] {{"in", "b"}, {"out", "b"}, {"b", "in"}, {"b", "out"}, {"b", "b"}}) {
            assertThatThrownBy(() -> apply("partners:\n" + partner("B", kafka.formatted(topics[0], topics[1]))))
                    .hasMessageMatching("Line 4: the topic '\\w+' is already used by channel kafka of partner .*");
        }
        apply("partners:\n" + partner("B", kafka.formatted("b-in", "b-out")));
        apply("partners:\n" + partner("B", kafka.formatted("in", "out, cluster: theirs")));
    }

    @Test
    void anIdBelongsToOnePartner() {
        assertThatThrownBy(() -> apply(BANK + acme("") + partner("ACME", ""))).hasMessageContaining("twice");
        assertThatThrownBy(() -> apply(BANK + acme("") + partner("acme", ""))).hasMessageContaining("only in case");
    }

    @Test
    void aKeyBelongsToOnePartner() {
        apply(BANK + acme(""));
        assertThatThrownBy(() ->
                        apply("partners:\n" + partner("B", Samples.armored("Comment: x\n\nkey\nACME\n=abcd"), "")))
                .hasMessage("Line 3: this key of partner B also belongs to partner ACME.");

        YamlEditor judging = editorOf(live, armored -> {
            if (armored.contains("broken")) {
                throw new IllegalArgumentException("It is cut short.");
            }
            return Optional.of(Set.of(armored, "a shared subkey"));
        });
        assertThatThrownBy(() -> judging.apply("partners:\n" + partner("B", ""), "ada", false))
                .hasMessageContaining("also belongs to partner ACME");
        assertThatThrownBy(() -> judging.apply("partners:\n" + partner("broken", ""), "ada", false))
                .hasMessage("Line 3: 'pgpKeys' holds a key that cannot be used: It is cut short.");
    }

    @Test
    void concurrentChangesTakeTurns() throws Exception {
        apply(BANK);
        ExecutorService threads = Executors.newFixedThreadPool(6);
        try (LiveConfiguration other = new LiveConfiguration(database, "production")) {
            List<YamlEditor> nodes = List.of(editor, editorOf(other, Samples.NO_FINGERPRINTS));
            List<Callable<List<String>>> changes = IntStream.rangeClosed(1, 6)
                    .<Callable<List<String>>>mapToObj(
                            i -> () -> nodes.get(i % 2).apply(acme("profiles: [{batchSize: " + i + "}]"), "ada", false))
                    .toList();
            for (Future<List<String>> change : threads.invokeAll(changes)) {
                assertThat(change.get()).isNotEmpty();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(column("SELECT version FROM integration_profile ORDER BY id"))
                .containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(column("SELECT version FROM integration_profile WHERE retired_at IS NULL"))
                .containsExactly("6");
    }

    @Test
    void aNodeOutlastsTheDatabaseAndThenFollowsAnotherNode() throws IOException {
        apply(BANK + acme(""));
        List<Partner> before = live.partners();
        postgres.stop();
        try {
            live.refreshIfPossible();
            assertThat(live.partners()).isSameAs(before);
            assertThat(live.profile(current().id())).isSameAs(current());
        } finally {
            postgres.start();
        }
        try (LiveConfiguration other = new LiveConfiguration(database, "production")) {
            editorOf(other, Samples.NO_FINGERPRINTS).apply(acme("name: Later"), "ada", false);
        }
        await().untilAsserted(() ->
                assertThat(live.partners()).extracting(Partner::name).containsExactly("Later"));
    }

    @Test
    void ofAThousandPartnersOnlyWhatChangedIsReplaced() {
        apply(BANK
                + acme("channels: [{type: a}]")
                + IntStream.range(1, 1000)
                        .mapToObj(i -> partner("P" + i, "channels: [{type: mailbox, user: u" + i + "}]"))
                        .collect(Collectors.joining()));
        Snapshot before = live.snapshot();
        assertThat(live.refresh()).isSameAs(before);
        apply(acme("channels: [{type: a}, {type: b}]"));
        assertThat(live.partners()).hasSize(1000);
        assertThat(live.bank()).isSameAs(before.bank());
        assertThat(live.partner("P7")).containsSame(before.partnersById().get("P7"));
        assertThat(live.channels("mailbox")).isSameAs(before.channels().get("mailbox"));
        assertThat(live.partners().get(0).channels().get(0))
                .isSameAs(before.channels().get("a").get(0));
        assertThat(apply(editor.export(null))).isEmpty();
    }

    @Test
    void whatIsExportedAppliesWithNoChange() {
        assertThat(apply(editor.export(null))).isEmpty();
        RandomDocument stored = new RandomDocument(1);
        for (int i = 0; i < 10; i++) {
            String yaml = stored.next();
            assertThat(apply(yaml)).isNotEmpty();
            assertThat(apply(yaml)).as(yaml).isEmpty();
            assertThat(apply(editor.export(null))).as(yaml).isEmpty();
        }
        assertThat(editor.export("NO")).doesNotContain("bank:", "id: \"007\"").contains("id: \"NO\"");
        assertThat(apply(editor.export("NO"))).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> editor.export("NOBODY"));
    }

    @Test
    void anInstalledSchemaIsCompiledOnceAndCanBeReplaced() {
        assertThat(live.schema("urn:a")).isEmpty();
        assertThat(editor.installSchema(CompiledSchemaTest.xsd("<element name='old'/>"), "ada"))
                .isEqualTo("urn:a");
        try (LiveConfiguration other = new LiveConfiguration(database, "production")) {
            Schema old = other.schema("urn:a").orElseThrow();
            apply(BANK);
            other.refresh();
            assertThat(other.schema("urn:a")).containsSame(old);

            editor.installSchema(CompiledSchemaTest.xsd("<element name='new'/>"), "ada");
            editor.installSchema(CompiledSchemaTest.xsd("<element name='new'/>"), "ada");
            other.refresh();
            Schema replaced = other.schema("urn:a").orElseThrow();
            assertThatCode(() -> validate(replaced, "<new xmlns='urn:a'/>")).doesNotThrowAnyException();
            assertThatThrownBy(() -> validate(replaced, "<old xmlns='urn:a'/>")).isInstanceOf(SAXException.class);
        }
        assertThat(editor.schemaNamespaces()).containsExactly("urn:a");
        assertThat(column("SELECT id FROM config_change")).hasSize(3);
    }

    private static void validate(Schema schema, String xml) throws SAXException, IOException {
        schema.newValidator().validate(new StreamSource(new StringReader(xml)));
    }

    /** On a node that has the default steps, and no channel type. */
    private static YamlEditor editorOf(LiveConfiguration node, Function<String, Optional<Set<String>>> fingerprints) {
        Plugins plugins = new Plugins(Samples.firstPartner(acme("")).profiles().get(0).steps().values().stream()
                .flatMap(List::stream)
                .map(step -> new Plugins.Offer(Plugins.Kind.STEP, step.code(), "", Version.emptyVersion, null))
                .toList());
        return new YamlEditor(
                database, node, choices -> plugins, new PublicKeys(fingerprints), new NamedNode("node"), false);
    }

    private List<String> apply(String yaml) {
        return editor.apply(yaml, "ada", false);
    }

    private IntegrationProfile current() {
        return live.currentProfile("ACME", "PAYMENT").orElseThrow();
    }

    private static List<String> column(String sql) {
        return database.call(tx -> tx.list(sql, row -> row.getString(1)));
    }
}
