CREATE TYPE audit_source AS ENUM ('audit_event', 'payment_journal', 'config_change');

-- Records that wait to be sealed. A row commits with its record, so none is missed, however late that is.
CREATE TABLE audit_unsealed (
    place          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source         audit_source NOT NULL,
    file_id        bigint       NOT NULL,
    first_position integer      NOT NULL,
    id             bigint       NOT NULL
) WITH (vacuum_truncate = false);

-- The chain. The arrays run in parallel, with an element for each record; docs/audit.md says what is hashed.
CREATE TABLE audit_link (
    number          bigint PRIMARY KEY,
    hash            text           NOT NULL,
    sources         audit_source[] NOT NULL,
    file_ids        bigint[]       NOT NULL,
    first_positions integer[]      NOT NULL,
    ids             bigint[]       NOT NULL,
    digests         bytea[]        NOT NULL
);
ALTER TABLE audit_link ALTER digests SET STORAGE EXTERNAL;

CREATE FUNCTION audit_queue() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME = 'audit_event' THEN
        INSERT INTO audit_unsealed (source, file_id, first_position, id) SELECT 'audit_event', file_id, 0, id FROM added;
    ELSIF TG_TABLE_NAME = 'payment_journal' THEN
        INSERT INTO audit_unsealed (source, file_id, first_position, id) SELECT 'payment_journal', file_id, first_position, id FROM added;
    ELSE
        INSERT INTO audit_unsealed (source, file_id, first_position, id) SELECT 'config_change', 0, 0, id FROM added;
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
END $$;

-- This runs after the deletion, so the record of a purge cannot be deleted either.
CREATE FUNCTION audit_refuse_unless_purged() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM (SELECT DISTINCT file_id FROM removed) r
               WHERE r.file_id = 0 OR EXISTS (SELECT FROM payment_file WHERE id = r.file_id)
                   OR NOT EXISTS (SELECT FROM audit_event WHERE file_id = r.file_id AND event = 'FILE_PURGED')) THEN
        RAISE '% is append-only: % is refused', TG_TABLE_NAME, TG_OP;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER queue AFTER INSERT ON payment_journal REFERENCING NEW TABLE AS added EXECUTE FUNCTION audit_queue();
CREATE TRIGGER queue AFTER INSERT ON audit_event REFERENCING NEW TABLE AS added EXECUTE FUNCTION audit_queue();
CREATE TRIGGER queue AFTER INSERT ON config_change REFERENCING NEW TABLE AS added EXECUTE FUNCTION audit_queue();

CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON payment_journal EXECUTE FUNCTION audit_refuse();
CREATE TRIGGER append_only BEFORE UPDATE OR TRUNCATE ON audit_event EXECUTE FUNCTION audit_refuse();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON config_change EXECUTE FUNCTION audit_refuse();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_link EXECUTE FUNCTION audit_refuse();

CREATE TRIGGER purge_only AFTER DELETE ON payment_journal REFERENCING OLD TABLE AS removed
    EXECUTE FUNCTION audit_refuse_unless_purged();
CREATE TRIGGER purge_only AFTER DELETE ON audit_event REFERENCING OLD TABLE AS removed
    EXECUTE FUNCTION audit_refuse_unless_purged();

-- What was written before the triggers. Creating them has waited for the writers, and holds new ones off.
INSERT INTO audit_unsealed (source, file_id, first_position, id)
SELECT 'config_change'::audit_source, 0, 0, id FROM config_change
UNION ALL SELECT 'audit_event', file_id, 0, id FROM audit_event
UNION ALL SELECT 'payment_journal', file_id, first_position, id FROM payment_journal;

-- What purged files have left behind, to be removed a little at a time.
CREATE TABLE purged_group (
    file_id        bigint  NOT NULL,
    first_position integer NOT NULL,
    partner_id     text    NOT NULL,
    size           integer NOT NULL,
    PRIMARY KEY (file_id, first_position)
);
CREATE TABLE purged_content (
    place      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    content_id bigint NOT NULL
);

-- To tell whether content has another user.
CREATE INDEX ON payment_file (content_id);
CREATE INDEX ON report (content_id) WHERE content_id IS NOT NULL;
