-- A token has 256 random bits, so a plain hash of it cannot be searched.
CREATE TABLE http_token (
    id           text        PRIMARY KEY,
    sha256       text        NOT NULL UNIQUE,
    partner_id   text        NOT NULL,
    channel_name text        NOT NULL,
    issued_at    timestamptz NOT NULL DEFAULT now(),
    issued_by    text        NOT NULL,
    expires_at   timestamptz,
    revoked_at   timestamptz
);
