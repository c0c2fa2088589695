-- What each group of payments takes of a day's limits.
CREATE TABLE limit_share (
    file_id        bigint  NOT NULL,
    first_position integer NOT NULL,
    partner_id     text    NOT NULL,
    day            date    NOT NULL,
    currency       text    NOT NULL,
    account        text    NOT NULL,
    payments       bigint  NOT NULL,
    amount         numeric NOT NULL,
    -- The day on which the file came, before which none of its payments counts.
    received_on    date    NOT NULL,
    -- How many of the group were rejected when this was counted; -1 if it must be counted again anyway.
    rejected       integer NOT NULL,
    PRIMARY KEY (file_id, first_position, day, currency, account)
);
CREATE INDEX ON limit_share (partner_id, day);

-- The sums of limit_share, so that a day of many small files costs no more than one of few.
CREATE TABLE limit_use (
    partner_id text    NOT NULL,
    day        date    NOT NULL,
    currency   text    NOT NULL,
    account    text    NOT NULL,
    payments   bigint  NOT NULL,
    amount     numeric NOT NULL,
    PRIMARY KEY (partner_id, day, currency, account)
);

-- What each group adds to its file, while the file is being screened. The arrays run in step.
CREATE TABLE limit_file_part (
    file_id        bigint    NOT NULL,
    first_position integer   NOT NULL,
    currencies     text[]    NOT NULL,
    accounts       text[]    NOT NULL,
    payments       bigint[]  NOT NULL,
    amounts        numeric[] NOT NULL,
    PRIMARY KEY (file_id, first_position)
);
