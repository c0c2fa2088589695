-- Every key that was ever taken out of the configuration. A change deletes an owner's keys and inserts them again, so
-- keys that are still configured are here too, and the time is that of the last removal. Triggers keep the table, so
-- that it is also right when a node of an older release makes the change.
CREATE TABLE removed_key (
    -- Empty for the bank.
    partner_id text        NOT NULL,
    digest     bytea       NOT NULL,
    -- A partner's armored public key, or the reference to one of the bank's as JSON.
    key        text        NOT NULL,
    removed_at timestamptz NOT NULL,
    PRIMARY KEY (partner_id, digest)
);

CREATE FUNCTION note_removed_key(owner text, removed text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO removed_key VALUES (owner, sha256(convert_to(removed, 'UTF8')), removed, clock_timestamp())
    ON CONFLICT (partner_id, digest) DO UPDATE SET removed_at = excluded.removed_at
$$;

CREATE FUNCTION note_removed_partner_key() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM note_removed_key(OLD.partner_id, OLD.armored);
    RETURN NULL;
END
$$;

CREATE FUNCTION note_removed_bank_keys() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM note_removed_key('', reference::text) FROM jsonb_array_elements(OLD.pgp_keys::jsonb) reference;
    RETURN NULL;
END
$$;

CREATE TRIGGER note_removed AFTER DELETE OR UPDATE ON partner_key FOR EACH ROW EXECUTE FUNCTION note_removed_partner_key();
CREATE TRIGGER note_removed AFTER DELETE OR UPDATE ON bank FOR EACH ROW EXECUTE FUNCTION note_removed_bank_keys();

-- What has been said about keys' expiry, so that no node says it again.
CREATE TABLE key_announcement (
    mark text PRIMARY KEY
);
