-- Notices that an operator entered together.
CREATE TABLE notice_entry (
    number      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    source      text        NOT NULL,
    entered_by  text        NOT NULL,
    entered_at  timestamptz NOT NULL DEFAULT now(),
    -- PROPOSED, then APPROVED and DONE, or DECLINED.
    state       text        NOT NULL,
    approved_by text,
    approved_at timestamptz
);
CREATE INDEX ON notice_entry (number) WHERE state IN ('PROPOSED', 'APPROVED');

-- Notices that are not recorded yet: those of an entry, or under entry 0 those that wait for their payment's outcome.
CREATE TABLE open_notice (
    entry    bigint      NOT NULL,
    file_id  bigint      NOT NULL,
    position integer     NOT NULL,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    amount   numeric     NOT NULL,
    currency text        NOT NULL,
    -- Empty for a settlement.
    reason   text        NOT NULL,
    refund   text        NOT NULL,
    words    text        NOT NULL,
    kept_at  timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (entry, file_id, position, id)
);
CREATE UNIQUE INDEX ON open_notice (file_id, position, refund) WHERE entry = 0;
