-- What a flow has done for a payment, so that a restart does not do it again. Kept while the file is in screening.
-- The steps of a completed aggregation use the negated id of their group as file_id.
CREATE TABLE flow_record (
    file_id  bigint  NOT NULL,
    step     integer NOT NULL,
    position integer NOT NULL,
    deed     text    NOT NULL,
    result   text    NOT NULL,
    PRIMARY KEY (file_id, step, position, deed)
);

-- Keys are hashed: they may be long, and may hold account numbers.
CREATE TABLE flow_key (
    partner_id text        NOT NULL,
    repository text        NOT NULL,
    key_hash   text        NOT NULL,
    owner      text        NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (partner_id, repository, key_hash)
);
CREATE INDEX flow_key_expiry ON flow_key (expires_at);

CREATE TABLE flow_claim (
    partner_id text        NOT NULL,
    key_hash   text        NOT NULL,
    message    text        NOT NULL,
    expires_at timestamptz NOT NULL,
    PRIMARY KEY (partner_id, key_hash)
);
CREATE INDEX flow_claim_expiry ON flow_claim (expires_at);

-- A group is open, then closed (closed_by is set), then complete (outcome is set).
CREATE TABLE flow_group (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    partner_id text        NOT NULL,
    flow       text        NOT NULL,
    version    integer     NOT NULL,
    node       text        NOT NULL,
    key_hash   text        NOT NULL,
    on_stop    boolean     NOT NULL,
    ends_at    timestamptz NOT NULL,
    -- While it is open, its time-out; once it is closed, its next attempt.
    due_at     timestamptz NOT NULL,
    size       integer     NOT NULL DEFAULT 0,
    chars      bigint      NOT NULL DEFAULT 0,
    message    text        NOT NULL DEFAULT '',
    closed_by  text,
    attempts   integer     NOT NULL DEFAULT 0,
    outcome    text
);
CREATE UNIQUE INDEX flow_group_open ON flow_group (partner_id, flow, version, node, key_hash) WHERE closed_by IS NULL;
CREATE INDEX flow_group_due ON flow_group (due_at) WHERE outcome IS NULL;

CREATE TABLE flow_member (
    group_id bigint  NOT NULL REFERENCES flow_group ON DELETE CASCADE,
    number   integer NOT NULL,
    message  text    NOT NULL,
    -- The payment that waits for the group; null if none does.
    file_id  bigint,
    step     integer NOT NULL,
    position integer NOT NULL,
    seen     boolean NOT NULL DEFAULT false,
    PRIMARY KEY (group_id, number)
);
CREATE INDEX flow_member_payment ON flow_member (file_id, step, position) WHERE file_id IS NOT NULL;
