package io.h2h.config;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The tables {@code partner}, {@code partner_key} and {@code channel_config}. */
final class PartnerRows {
    private PartnerRows() {}

    static Map<String, UUID> stamps(Transaction tx) {
        return ImmutableMap.copyOf(tx.list(
                "SELECT id, stamp FROM partner", row -> Map.entry(row.getString(1), row.getObject(2, UUID.class))));
    }

    /** With their current profiles, in a number of queries that does not depend on how many there are. */
    static List<Partner> read(Transaction tx, List<String> partnerIds) {
        Object ids = Columns.array(partnerIds);
        ListMultimap<String, String> keys = Columns.grouped(
                tx,
                "SELECT partner_id, armored FROM partner_key WHERE partner_id = ANY (?) ORDER BY position",
                String.class,
                row -> row.getString("armored"),
                ids);
        ListMultimap<String, ChannelConfig> channels =
                Columns.grouped(tx, """
                SELECT partner_id, name, type, enabled, message_type, settings
                FROM channel_config WHERE partner_id = ANY (?) ORDER BY position""", String.class, PartnerRows::channel, ids);
        ListMultimap<String, IntegrationProfile> profiles =
                Multimaps.index(ProfileRows.current(tx, partnerIds), IntegrationProfile::partnerId);
        return tx.list(
                "SELECT id, name, enabled, debit_accounts FROM partner WHERE id = ANY (?)",
                row -> {
                    String id = row.getString("id");
                    return new Partner(
                            id,
                            row.getString("name"),
                            row.getBoolean("enabled"),
                            ImmutableSet.copyOf(Transaction.texts(row, "debit_accounts")),
                            keys.get(id),
                            channels.get(id),
                            profiles.get(id));
                },
                ids);
    }

    private static ChannelConfig channel(ResultSet row) throws SQLException {
        return new ChannelConfig(
                row.getString("partner_id"),
                row.getString("name"),
                row.getString("type"),
                row.getBoolean("enabled"),
                row.getString("message_type"),
                Columns.settings(row));
    }

    /** All but its profiles. */
    static void write(Transaction tx, Partner partner, UUID stamp) {
        tx.update("""
                INSERT INTO partner (id, stamp, name, enabled, debit_accounts) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET stamp = excluded.stamp, name = excluded.name,
                    enabled = excluded.enabled, debit_accounts = excluded.debit_accounts""", partner.id(), stamp, partner.name(), partner.enabled(), Columns.array(partner.debitAccounts()));
        tx.update("DELETE FROM partner_key WHERE partner_id = ?", partner.id());
        tx.update("""
                INSERT INTO partner_key (partner_id, armored, position)
                SELECT ?, * FROM unnest(?::text[]) WITH ORDINALITY""", partner.id(), Columns.array(partner.pgpKeys()));
        tx.update("DELETE FROM channel_config WHERE partner_id = ?", partner.id());
        int position = 0;
        for (ChannelConfig channel : partner.channels()) {
            tx.update(
                    """
                    INSERT INTO channel_config (partner_id, name, position, type, enabled, message_type, settings)
                    VALUES (?, ?, ?, ?, ?, ?, ?::json)""",
                    partner.id(),
                    channel.name(),
                    ++position,
                    channel.type(),
                    channel.enabled(),
                    channel.messageType(),
                    Columns.json(channel.settings().values()));
        }
    }
}
