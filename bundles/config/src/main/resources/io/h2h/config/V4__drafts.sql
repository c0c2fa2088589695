CREATE TABLE config_draft (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    reason     text        NOT NULL,
    changes    text[]      NOT NULL,
    drafted_by text        NOT NULL,
    drafted_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    state      text        NOT NULL DEFAULT 'OPEN',
    decided_by text        NOT NULL DEFAULT '',
    change_id  bigint UNIQUE REFERENCES config_change ON DELETE CASCADE,
    CHECK (state <> 'PUBLISHED' OR lower(decided_by) <> lower(drafted_by))
);

-- The bank, a partner, a definition or the event channels as YAML, or a schema in Base64. Null where there is none.
CREATE TABLE config_draft_part (
    owner  bigint NOT NULL REFERENCES config_draft ON DELETE CASCADE,
    name   text   NOT NULL,
    before text,
    after  text,
    PRIMARY KEY (owner, name)
);

CREATE TABLE config_change_part (LIKE config_draft_part INCLUDING ALL, FOREIGN KEY (owner) REFERENCES config_change ON DELETE CASCADE);
