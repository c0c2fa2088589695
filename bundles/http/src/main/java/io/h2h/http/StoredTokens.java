package io.h2h.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.http.Caller;
import io.h2h.host.operator.ApiTokens;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Tokens' hashes in the database, and a copy of the live ones, so that a request needs no query. */
@Component(
        immediate = true,
        service = {ApiTokens.class, StoredTokens.class})
public final class StoredTokens implements ApiTokens {
    private static final int MAX_LIVE_PER_PARTNER = 100;
    private static final String LIVE = "revoked_at IS NULL AND (expires_at IS NULL OR expires_at > now())";
    private static final Pattern ID = Pattern.compile("[0-9a-f]{12}");

    private final SecureRandom random = new SecureRandom();
    private final Database database;
    private final ConfigResolver config;
    private final ThisNode node;
    private final boolean fourEyes;
    private volatile Map<String, Token> liveByHash = Map.of();

    @Activate
    public StoredTokens(@Reference Database database, @Reference ConfigResolver config, @Reference ThisNode node) {
        this(database, config, node, FourEyes.required());
    }

    StoredTokens(Database database, ConfigResolver config, ThisNode node, boolean fourEyes) {
        this.fourEyes = fourEyes;
        this.database = database;
        this.config = config;
        this.node = node;
        database.migrate("http", StoredTokens.class, "V1__tokens.sql", "V2__approved_tokens.sql");
        Database.patiently(this::refresh);
    }

    static String hash(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }

    @Nullable
    Token live(String hash) {
        Token token = liveByHash.get(hash);
        Instant end = token == null ? null : token.expiresAt();
        return end != null && end.isBefore(Instant.now()) ? null : token;
    }

    /** One at a time, or an older reading could bring a revoked token back. */
    synchronized void refresh() {
        List<Map.Entry<String, Token>> rows = database.call(tx -> tx.list(
                "SELECT * FROM http_token WHERE NOT awaits_approval AND " + LIVE,
                row -> Map.entry(row.getString("sha256"), token(row))));
        liveByHash = rows.stream().collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public String issue(String partnerId, @Nullable String channel, @Nullable Duration life, String actor) {
        String channelName = channelOf(partnerId, channel);
        String id = randomHex(6);
        String token = "h2h_" + id + "_" + randomHex(32);
        database.run(tx -> {
            tx.lock("http-tokens");
            if (tx.list("SELECT 1 FROM http_token WHERE partner_id = ? AND " + LIVE, row -> true, partnerId)
                            .size()
                    >= MAX_LIVE_PER_PARTNER) {
                throw new IllegalArgumentException(
                        partnerId + " has " + MAX_LIVE_PER_PARTNER + " live tokens; revoke one first.");
            }
            tx.update(
                    """
                    INSERT INTO http_token (id, sha256, partner_id, channel_name, issued_by, awaits_approval, expires_at)
                    VALUES (?, ?, ?, ?, ?, ?, now() + ?::interval)""",
                    id,
                    hash(token),
                    partnerId,
                    channelName,
                    actor,
                    fourEyes,
                    life == null ? null : life.toString());
            audit(
                    tx,
                    actor,
                    "TOKEN_ISSUED",
                    "Issued token " + id + " to " + partnerId + ", for channel " + channelName + ".");
        });
        refresh();
        return token;
    }

    @Override
    public List<Token> list(@Nullable String partnerId, int limit) {
        return database.call(tx -> tx.list(
                "SELECT * FROM http_token WHERE partner_id = coalesce(?::text, partner_id) ORDER BY issued_at DESC LIMIT ?",
                StoredTokens::token,
                partnerId,
                limit));
    }

    @Override
    public void approve(String id, String actor) {
        requireId(id);
        database.run(tx -> {
            Token token = tx.first(
                            "UPDATE http_token SET awaits_approval = false WHERE id = ? AND awaits_approval AND " + LIVE
                                    + " RETURNING *",
                            StoredTokens::token,
                            id)
                    .orElseThrow(() ->
                            new IllegalArgumentException("There is no token " + id + " that waits for approval."));
            if (FourEyes.samePerson(token.issuedBy(), actor)) {
                throw new IllegalArgumentException("You issued token " + id + "; someone else must approve it.");
            }
            audit(tx, actor, "TOKEN_APPROVED", "Approved token " + id + " of " + token.partner() + ".");
        });
        refresh();
    }

    private static void requireId(String id) {
        // The text is not repeated: it may be a whole token.
        if (!ID.matcher(id).matches()) {
            throw new IllegalArgumentException("A token's id is the 12 characters after h2h_; h2h:tokens lists them.");
        }
    }

    @Override
    public void revoke(String id, String actor) {
        requireId(id);
        database.run(tx -> {
            String partner = tx.first(
                            "UPDATE http_token SET revoked_at = now() WHERE id = ? AND revoked_at IS NULL RETURNING partner_id",
                            row -> row.getString(1),
                            id)
                    .orElseThrow(() ->
                            new IllegalArgumentException("There is no token " + id + ", or it is revoked already."));
            audit(tx, actor, "TOKEN_REVOKED", "Revoked token " + id + " of " + partner + ".");
        });
        refresh();
    }

    private String channelOf(String partnerId, @Nullable String wanted) {
        List<String> names = config.partner(partnerId).map(Partner::channels).orElse(List.of()).stream()
                .filter(channel -> channel.type().equals(Caller.CHANNEL_TYPE))
                .map(ChannelConfig::name)
                .toList();
        if (names.isEmpty()) {
            throw new IllegalArgumentException(
                    partnerId + " has no channel of type http; add one with h2h:config-apply.");
        }
        if (wanted == null ? names.size() > 1 : !names.contains(wanted)) {
            throw new IllegalArgumentException(
                    "Name one of the HTTP channels of " + partnerId + ": " + String.join(", ", names) + ".");
        }
        return wanted == null ? names.get(0) : wanted;
    }

    private void audit(Transaction tx, String actor, String event, String detail) {
        AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.action(actor, event, detail)));
    }

    private String randomHex(int bytes) {
        byte[] value = new byte[bytes];
        random.nextBytes(value);
        return HexFormat.of().formatHex(value);
    }

    private static Token token(ResultSet row) throws SQLException {
        return new Token(
                row.getString("id"),
                row.getString("partner_id"),
                row.getString("channel_name"),
                Transaction.instant(row, "issued_at"),
                row.getString("issued_by"),
                timeOrNull(row, "expires_at"),
                timeOrNull(row, "revoked_at"),
                row.getBoolean("awaits_approval"));
    }

    private static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
        return row.getObject(column) == null ? null : Transaction.instant(row, column);
    }
}
