package io.h2h.config;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Phase;
import io.h2h.host.config.ValidationRule;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables {@code integration_profile}, {@code route_step} and {@code validation_rule}. */
final class ProfileRows {
    private ProfileRows() {}

    static List<IntegrationProfile> current(Transaction tx, List<String> partnerIds) {
        List<Long> ids = tx.list(
                "SELECT id FROM integration_profile WHERE partner_id = ANY (?) AND retired_at IS NULL",
                row -> row.getLong(1),
                Columns.array(partnerIds));
        return read(tx, ids).stream().sorted(ProfileKey.ORDER).toList();
    }

    static Optional<IntegrationProfile> version(Transaction tx, long id) {
        return read(tx, List.of(id)).stream().findFirst();
    }

    /** The highest version of a profile, retired or not. */
    static Optional<IntegrationProfile> newest(Transaction tx, IntegrationProfile like) {
        return tx.first("""
                        SELECT id FROM integration_profile WHERE partner_id = ? AND message_type = ? AND environment = ?
                        ORDER BY version DESC LIMIT 1""", row -> row.getLong(1), like.partnerId(), like.messageType(), like.environment())
                .flatMap(id -> version(tx, id));
    }

    static void retire(Transaction tx, long id) {
        tx.update("UPDATE integration_profile SET retired_at = now() WHERE id = ?", id);
    }

    static void reinstate(Transaction tx, long id) {
        tx.update("UPDATE integration_profile SET retired_at = NULL WHERE id = ?", id);
    }

    static void add(Transaction tx, IntegrationProfile profile, int version) {
        long id = tx.first(
                        """
                        INSERT INTO integration_profile (partner_id, message_type, environment, version,
                            batch_size, concurrency, max_retries, own_bank_only, single_payments)
                        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                        row -> row.getLong(1),
                        profile.partnerId(),
                        profile.messageType(),
                        profile.environment(),
                        version,
                        profile.batchSize(),
                        profile.concurrency(),
                        profile.maxRetries(),
                        profile.ownBankOnly(),
                        profile.singlePayments())
                .orElseThrow();
        addSteps(tx, id, profile);
        profile.definitions().forEach(definition -> DefinitionRows.pin(tx, id, definition));
        int position = 0;
        for (ValidationRule rule : profile.rules()) {
            tx.update(
                    """
                    INSERT INTO validation_rule (profile_id, position, field, required, pattern, max_length, one_of,
                        min_amount, max_amount, currency, hold, message)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                    id,
                    ++position,
                    rule.field(),
                    rule.required(),
                    rule.pattern(),
                    rule.maxLength(),
                    Columns.array(rule.oneOf()),
                    rule.min(),
                    rule.max(),
                    rule.currency(),
                    rule.hold(),
                    rule.message());
        }
    }

    private static void addSteps(Transaction tx, long id, IntegrationProfile profile) {
        List<String> phases = new ArrayList<>();
        List<String> codes = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        for (Phase phase : Phase.values()) {
            for (RouteStep step : profile.stepsOf(phase)) {
                phases.add(phase.name());
                codes.add(step.code());
                settings.add(Columns.json(step.settings().values()));
            }
        }
        tx.update("""
                INSERT INTO route_step (profile_id, phase, code, settings, position)
                SELECT ?, * FROM unnest(?::text[], ?::text[], ?::json[]) WITH ORDINALITY""", id, Columns.array(phases), Columns.array(codes), Columns.array(settings));
    }

    private static List<IntegrationProfile> read(Transaction tx, List<Long> profileIds) {
        long[] ids = Longs.toArray(profileIds);
        ListMultimap<Long, PhaseStep> steps = Columns.grouped(
                tx,
                "SELECT profile_id, phase, code, settings FROM route_step WHERE profile_id = ANY (?) ORDER BY position",
                Long.class,
                row -> new PhaseStep(
                        Phase.valueOf(row.getString("phase")),
                        new RouteStep(row.getString("code"), Columns.settings(row))),
                ids);
        ListMultimap<Long, ValidationRule> rules = Columns.grouped(tx, """
                SELECT profile_id, field, required, pattern, max_length, one_of, min_amount, max_amount, currency, hold,
                    message
                FROM validation_rule WHERE profile_id = ANY (?) ORDER BY position""", Long.class, ProfileRows::rule, ids);
        ListMultimap<Long, Definition> definitions = DefinitionRows.ofProfiles(tx, ids);
        return tx.list(
                """
                SELECT id, partner_id, message_type, environment, version, batch_size, concurrency, max_retries,
                    own_bank_only, single_payments
                FROM integration_profile WHERE id = ANY (?)""",
                row -> new IntegrationProfile(
                        row.getLong("id"),
                        row.getString("partner_id"),
                        row.getString("message_type"),
                        row.getString("environment"),
                        row.getInt("version"),
                        byPhase(steps.get(row.getLong("id"))),
                        rules.get(row.getLong("id")),
                        row.getInt("batch_size"),
                        row.getInt("concurrency"),
                        row.getInt("max_retries"),
                        row.getBoolean("own_bank_only"),
                        row.getBoolean("single_payments"),
                        definitions.get(row.getLong("id")).stream()
                                .sorted(Comparator.comparing(Definition::fullName, Catalogue.ORDER))
                                .toList()),
                ids);
    }

    private static Map<Phase, List<RouteStep>> byPhase(List<PhaseStep> steps) {
        return Maps.toMap(
                EnumSet.allOf(Phase.class),
                phase -> steps.stream()
                        .filter(step -> step.phase() == phase)
                        .map(PhaseStep::step)
                        .toList());
    }

    private static ValidationRule rule(ResultSet row) throws SQLException {
        return new ValidationRule(
                ValidationRule.Field.valueOf(row.getString("field")),
                row.getBoolean("required"),
                row.getString("pattern"),
                row.getObject("max_length", Integer.class),
                Transaction.texts(row, "one_of"),
                row.getBigDecimal("min_amount"),
                row.getBigDecimal("max_amount"),
                row.getString("currency"),
                row.getBoolean("hold"),
                row.getString("message"));
    }

    private record PhaseStep(Phase phase, RouteStep step) {}
}
