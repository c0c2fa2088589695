-- Doubts and holds are only ever in these files, so finding them need not read history.
CREATE INDEX payment_file_open ON payment_file (id) WHERE state IN ('SCREENING', 'POSTING', 'PENDING');

-- When the core is next asked about each doubt.
CREATE TABLE doubt_inquiry (
    file_id        bigint      NOT NULL,
    first_position integer     NOT NULL,
    position       integer     NOT NULL,
    since          timestamptz NOT NULL DEFAULT now(),
    due_at         timestamptz NOT NULL DEFAULT now(),
    answer         text        NOT NULL DEFAULT '',
    PRIMARY KEY (file_id, position)
);
CREATE INDEX ON doubt_inquiry (due_at);

CREATE TABLE proposal (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    decision    text        NOT NULL,
    reason      text        NOT NULL,
    proposed_by text        NOT NULL,
    proposed_at timestamptz NOT NULL,
    state       text        NOT NULL DEFAULT 'OPEN',
    decided_by  text        NOT NULL DEFAULT '',
    CHECK (state <> 'APPROVED' OR lower(decided_by) <> lower(proposed_by))
);

CREATE TABLE proposed_payment (
    proposal_id    bigint  NOT NULL REFERENCES proposal,
    file_id        bigint  NOT NULL,
    first_position integer NOT NULL,
    position       integer NOT NULL,
    -- Which of the payment's requests a doubt was about.
    intent         integer NOT NULL,
    core_reference text    NOT NULL,
    amount         numeric NOT NULL,
    currency       text    NOT NULL,
    PRIMARY KEY (proposal_id, file_id, first_position, position)
);
