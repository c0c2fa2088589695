-- A partner that listens, or did so lately.
CREATE TABLE push_stream (
    partner_id text PRIMARY KEY,
    keep_until timestamptz NOT NULL DEFAULT '-infinity',
    last_seq   bigint      NOT NULL DEFAULT 0
);

-- Points at a fact: a file's new state, or one row of the journal. With neither, it marks the start of a stream.
CREATE TABLE push_entry (
    partner_id     text        NOT NULL,
    -- Given after the commit, so no entry ever appears behind one that has been read.
    seq            bigint,
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- Tells this entry from one with the same seq: another partner's, or one that a restore forgot.
    tag            bigint      NOT NULL DEFAULT random() * 1e15,
    at             timestamptz NOT NULL DEFAULT clock_timestamp(),
    file_id        bigint      NOT NULL DEFAULT 0,
    file_state     text,
    first_position integer,
    journal_id     bigint
);
CREATE INDEX ON push_entry (partner_id, seq, id);

-- Both go on for an hour after a stream has lapsed, so that a renewal at the last moment leaves no gap.
CREATE FUNCTION push_file_state() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO push_entry (partner_id, file_id, file_state)
    SELECT partner_id, NEW.id, NEW.state FROM push_stream
    WHERE partner_id = NEW.partner_id AND keep_until > now() - interval '1 hour';
    RETURN NULL;
END $$;

CREATE FUNCTION push_journal_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO push_entry (partner_id, file_id, first_position, journal_id)
    SELECT partner_id, NEW.file_id, NEW.first_position, NEW.id FROM push_stream JOIN payment_file f USING (partner_id)
    WHERE f.id = NEW.file_id AND keep_until > now() - interval '1 hour';
    RETURN NULL;
END $$;

-- Waiting for these locks behind a long intake would hold up all posting, so they are only ever tried for a moment.
DO $$
BEGIN
    SET LOCAL lock_timeout = '50ms';
    FOR attempt IN 1..40 LOOP
        BEGIN
            LOCK payment_file, payment_journal IN SHARE ROW EXCLUSIVE MODE;
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.25);
        END;
    END LOOP;
    RAISE lock_not_available USING MESSAGE = 'A long transaction is writing payments';
END $$;

-- Deferred to the commit: a long transaction is then recorded whole or not at all.
CREATE CONSTRAINT TRIGGER push_new_file AFTER INSERT ON payment_file
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION push_file_state();
CREATE CONSTRAINT TRIGGER push_file_state AFTER UPDATE OF state ON payment_file
    INITIALLY DEFERRED FOR EACH ROW WHEN (OLD.state <> NEW.state) EXECUTE FUNCTION push_file_state();
CREATE CONSTRAINT TRIGGER push_journal_row AFTER INSERT ON payment_journal
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION push_journal_row();
