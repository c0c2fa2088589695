-- Duplicate keys, packed; docs/store.md gives the layout. A partner's rows are added under its lock, so ids follow commits.
CREATE TABLE key_run (
    partner_id    text    NOT NULL,
    period        integer NOT NULL,
    id            bigint GENERATED ALWAYS AS IDENTITY,
    file_id       bigint  NOT NULL,
    base_position integer NOT NULL,
    keys          bytea   NOT NULL,
    PRIMARY KEY (partner_id, period, id)
);
ALTER TABLE key_run ALTER keys SET STORAGE EXTERNAL;
CREATE INDEX ON key_run (file_id);

-- The highest format that a node knows. Those of format 1 keep their keys in payment_key.
ALTER TABLE node ADD store_format integer NOT NULL DEFAULT 1;

-- Moves the keys of format 1 into key_run, once no node that uses them runs. False until then.
-- Such a node that comes back later finds no table, and so can accept no file.
CREATE FUNCTION pack_payment_keys() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('pack_payment_keys', 0));
    IF NOT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'payment_key') THEN
        RETURN true;
    END IF;
    IF EXISTS (SELECT FROM node WHERE store_format = 1 AND dead_at IS NULL AND seen_at > now() - interval '10 s') THEN
        RETURN false;
    END IF;
    LOCK TABLE key_space, payment_key;
    INSERT INTO key_run (partner_id, period, file_id, base_position, keys)
    SELECT f.partner_id, k.day >> 4, k.file_id, k.position & ~16383,
        string_agg(substring(k.bytes FROM 9) || int4send(
            (((get_byte(k.bytes, 6) << 8) | get_byte(k.bytes, 7)) << 18) | ((k.day & 15) << 14) | (k.position & 16383)), '')
    FROM (SELECT uuid_send(fingerprint) AS bytes, value_date - date '1970-01-01' AS day, file_id, position FROM payment_key) k
    JOIN payment_file f ON f.id = k.file_id
    GROUP BY 1, 2, 3, 4;
    DROP TABLE payment_key, key_space;
    -- Only now does no intake hold this table for long. LZ4 costs less than writing the bytes that it saves; the default
    -- method does not, so a server without LZ4 stores them as they are.
    BEGIN
        SET LOCAL lock_timeout = '2s';
        ALTER TABLE payment_group ALTER payments SET COMPRESSION lz4, ALTER payments SET STORAGE EXTENDED;
    EXCEPTION WHEN feature_not_supported THEN
        NULL;
    END;
    RETURN true;
END $$;

-- What each idempotency key of a single payment stands for.
CREATE TABLE single_payment (
    partner_id     text    NOT NULL,
    key            text    NOT NULL,
    digest         bytea   NOT NULL,
    file_id        bigint  NOT NULL REFERENCES payment_file ON DELETE CASCADE,
    position       integer NOT NULL,
    correlation_id text,
    PRIMARY KEY (partner_id, key)
);
CREATE INDEX ON single_payment (file_id);
CREATE INDEX ON single_payment (correlation_id) WHERE correlation_id IS NOT NULL;

-- Fails the transaction unless a claim still holds, and keeps it from being taken over until the transaction ends.
CREATE FUNCTION require_claim(claim bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM work WHERE token = claim FOR KEY SHARE;
    IF NOT FOUND THEN
        RAISE 'The claim is lost' USING ERRCODE = 'H2001';
    END IF;
END $$;
