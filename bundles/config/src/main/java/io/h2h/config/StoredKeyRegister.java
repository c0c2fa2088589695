package io.h2h.config;

import com.google.common.collect.Lists;
import io.h2h.host.config.Bank;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.operator.ConfigEditor;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The tables {@code removed_key} and {@code key_announcement}, and changes of keys as changes of the YAML. */
@Component(immediate = true)
public final class StoredKeyRegister implements KeyRegister {
    private static final String KEYS = "pgpKeys";

    private final Database database;
    private final ConfigEditor editor;
    private final LiveConfiguration live;
    private final ThisNode node;

    @Activate
    public StoredKeyRegister(
            @Reference Database database,
            @Reference ConfigEditor editor,
            @Reference LiveConfiguration live,
            @Reference ThisNode node) {
        database.migrate("keys", StoredKeyRegister.class, "V1__key_register.sql");
        this.database = database;
        this.editor = editor;
        this.live = live;
        this.node = node;
    }

    @Override
    public List<Retired<String>> retiredOf(String partnerId) {
        return database.call(tx -> tx.list(
                """
                SELECT key, removed_at FROM removed_key r WHERE partner_id = ?
                AND NOT EXISTS (SELECT FROM partner_key k WHERE k.partner_id = r.partner_id AND k.armored = r.key)
                ORDER BY removed_at""", row -> new Retired<>(row.getString("key"), Transaction.instant(row, "removed_at")), partnerId));
    }

    @Override
    public List<Retired<Bank.SecretKey>> retiredOfBank() {
        return database.call(tx -> tx.list(
                """
                SELECT key::jsonb ->> 'key' AS reference, key::jsonb ->> 'passphrase' AS passphrase, removed_at
                FROM (SELECT * FROM removed_key WHERE partner_id = '') r
                WHERE NOT EXISTS (SELECT FROM bank, jsonb_array_elements(pgp_keys::jsonb) k WHERE k::text = r.key)
                ORDER BY removed_at""",
                row -> new Retired<>(
                        new Bank.SecretKey(row.getString("reference"), row.getString("passphrase")),
                        Transaction.instant(row, "removed_at"))));
    }

    /** A reprocessed file is a copy, so its original is the partner's first file with the same name and bytes. */
    @Override
    public Optional<Instant> firstReceipt(String fileId) {
        return FileIds.parse(fileId)
                .flatMap(id -> database.call(tx -> tx.first("""
                        SELECT o.received_at FROM payment_file f JOIN payment_file o USING (partner_id, channel_name, name, size_bytes)
                        WHERE f.id = ? AND f.claim LIKE 'reprocess/%' AND NOT EXISTS (
                            SELECT FROM content_chunk a
                            LEFT JOIN content_chunk b ON b.content_id = o.content_id AND b.chunk_no = a.chunk_no
                            WHERE a.content_id = f.content_id AND a.bytes IS DISTINCT FROM b.bytes)
                        ORDER BY o.received_at LIMIT 1""", row -> Transaction.instant(row, "received_at"), id)));
    }

    @Override
    public synchronized List<String> changePartnerKeys(
            String partnerId, UnaryOperator<List<String>> change, String actor, boolean dryRun) {
        Map<String, Object> document = Exports.parse(editor.export(partnerId));
        Map<String, Object> partner =
                Exports.fields(Exports.items(document.get("partners")).get(0));
        partner.put(KEYS, change.apply(Lists.transform(Exports.items(partner.get(KEYS)), String::valueOf)));
        document.put("partners", List.of(partner));
        return editor.apply(YamlWriter.write(document), actor, dryRun);
    }

    @Override
    public synchronized List<String> changeBankKeys(
            UnaryOperator<List<Bank.SecretKey>> change, String actor, boolean dryRun) {
        Bank stored = live.refresh()
                .bank()
                .orElseThrow(() -> new IllegalArgumentException("No bank is configured yet; apply one first."));
        Map<String, Object> bank = new LinkedHashMap<>(Outline.of(stored));
        bank.put(KEYS, Lists.transform(change.apply(stored.pgpKeys()), Outline::of));
        return editor.apply(YamlWriter.write(Map.of("bank", bank)), actor, dryRun);
    }

    @Override
    public boolean announce(String mark, String sentence) {
        return database.call(tx -> {
            boolean first = tx.update("INSERT INTO key_announcement VALUES (?) ON CONFLICT DO NOTHING", mark) == 1;
            if (first) {
                AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.event("AUDIT_EVENT", sentence)));
            }
            return first;
        });
    }
}
