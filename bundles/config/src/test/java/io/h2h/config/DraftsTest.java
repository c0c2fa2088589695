package io.h2h.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.config.Partner;
import io.h2h.host.operator.ConfigDrafts;
import io.h2h.host.operator.ConfigDrafts.State;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Version;

class DraftsTest {
    private static final String XSD = "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:t'/>";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private LiveConfiguration live;
    private YamlEditor editor;
    private ConfigDrafts drafts;

    @BeforeEach
    void configure() {
        live = new LiveConfiguration(store.database(), "production");
        editor = Samples.editor(
                store.database(),
                live,
                new Plugins(List.of(new Plugins.Offer(Plugins.Kind.BROKER, "kafka", "", Version.emptyVersion, null))),
                true);
        drafts = new StoredDrafts(store.database(), live, editor, new NamedNode("node"));
        publish(Samples.BANK + Samples.acme("name: One"));
    }

    @AfterEach
    void stop() {
        live.close();
    }

    @Test
    void anAppliedDocumentWaitsForSomeoneElse() {
        assertThat(editor.apply(Samples.acme("name: Two"), "ann", false))
                .last()
                .asString()
                .contains("Nothing has changed yet");
        long draft = newestDraft();

        assertThat(drafts.differenceOfDraft(draft))
                .singleElement()
                .satisfies(part -> assertThat(part.lines()).containsSequence("-    name: One", "+    name: Two"));
        assertThatThrownBy(() -> drafts.publish(draft, "ANN")).hasMessageContaining("your own");
        assertThat(acme().name()).isEqualTo("One");
        assertThat(drafts.publish(draft, "bob"))
                .extracting("draftedBy", "publishedBy")
                .containsExactly("ann", "bob");
        assertThat(acme().name()).isEqualTo("Two");
        assertThatThrownBy(() -> drafts.publish(draft, "cem")).hasMessageContaining("was published by bob");
    }

    @Test
    void aDraftNeverUndoesALaterChange() {
        long sameParts = drafts.draft(Samples.acme("name: Late"), "", "ann").id();
        long otherParts = drafts.draft(Samples.acme("name: One") + Samples.partner("NEW", "name: New"), "", "ann")
                .id();
        publish(Samples.acme("name: Two"));

        assertThat(drafts.find(sameParts).state()).isEqualTo(State.STALE);
        assertThatThrownBy(() -> drafts.publish(sameParts, "bob")).hasMessageContaining("later change of partner ACME");
        drafts.publish(otherParts, "bob");

        assertThat(live.partners()).extracting(Partner::name).containsExactly("Two", "New");
    }

    @Test
    void changesAreRolledBackNewestFirst() {
        String original = editor.export(null);
        long first = publish(Samples.acme("name: Two") + "transforms: [{name: t, jolt: '[]'}]\n"
                + "events: [{name: e, type: kafka, codes: [PAYMENT_POSTED], topic: a, bootstrapServers: b}]");
        long second = publish(Samples.acme("name: Three\nprofiles: [{batchSize: 5}]"));

        assertThatThrownBy(() -> rollBack(first)).hasMessageContaining("later change of partner ACME");
        rollBack(second);
        rollBack(first);

        assertThat(editor.export(null)).isEqualTo(original);
        assertThat(drafts.history(second, 1))
                .extracting(ConfigDrafts.Change::id)
                .containsExactly(first);
    }

    @Test
    void rollingBackANewPartnerDisablesIt() {
        rollBack(drafts.history(null, 1).get(0).id());

        assertThat(acme().enabled()).isFalse();
    }

    @Test
    void schemasAndKeysWaitToo() {
        editor.installSchema(XSD.getBytes(UTF_8), "ann");
        assertThat(editor.schemaNamespaces()).isEmpty();
        long installed = drafts.publish(newestDraft(), "bob").id();
        assertThat(live.schema("urn:t")).isPresent();
        rollBack(installed);
        assertThat(editor.schemaNamespaces()).isEmpty();

        new StoredKeyRegister(store.database(), editor, live, new NamedNode("node"))
                .changePartnerKeys("ACME", keys -> List.of(Samples.armored("other")), "ann", false);
        assertThat(acme().pgpKeys()).containsExactly(Samples.armored("keyACME"));
        drafts.publish(newestDraft(), "bob");
        assertThat(acme().pgpKeys()).containsExactly(Samples.armored("other"));
    }

    @Test
    void whatIsPublishedIsWhatWasShownThoughTheFileHasChanged(@TempDir Path folder) throws IOException {
        Path key = Files.writeString(folder.resolve("key.asc"), Samples.armored("shown"));
        String yaml = "partners:\n" + Samples.partner("ACME", "file:" + key, "name: One");
        assertThatThrownBy(() -> drafts.draft(yaml, "", "ann")).hasMessageContaining("may not name a file");
        assertThatThrownBy(() -> drafts.draft("transforms: [{name: t, jolt: 'file:" + key + "'}]", "", "ann"))
                .hasMessageContaining("may not name a file");
        editor.apply(yaml, "ann", false);
        Files.writeString(key, Samples.armored("swapped"));

        drafts.publish(newestDraft(), "bob");

        assertThat(acme().pgpKeys()).containsExactly(Samples.armored("shown"));
    }

    private Partner acme() {
        return live.partner("ACME").orElseThrow();
    }

    private long newestDraft() {
        return drafts.drafts(false, 1).get(0).id();
    }

    private long publish(String yaml) {
        return drafts.publish(drafts.draft(yaml, "", "ann").id(), "bob").id();
    }

    private void rollBack(long change) {
        drafts.publish(drafts.rollBack(change, "", "ann").id(), "bob");
    }
}
