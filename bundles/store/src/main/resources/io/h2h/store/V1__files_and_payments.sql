-- Received files and reports, as they were sent. They are encrypted, so compressing them would only cost time.
CREATE SEQUENCE content_id;
CREATE TABLE content_chunk (
    content_id bigint  NOT NULL,
    chunk_no   integer NOT NULL,
    bytes      bytea   NOT NULL,
    PRIMARY KEY (content_id, chunk_no)
);
ALTER TABLE content_chunk ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE payment_file (
    id             bigint PRIMARY KEY,
    partner_id     text        NOT NULL,
    channel_name   text        NOT NULL,
    message_type   text        NOT NULL,
    claim          text        NOT NULL,
    name           text        NOT NULL,
    correlation_id text        NOT NULL,
    received_at    timestamptz NOT NULL,
    content_id     bigint      NOT NULL,
    size_bytes     bigint      NOT NULL,
    profile_id     bigint,
    state          text        NOT NULL DEFAULT 'RECEIVED',
    -- From intake.
    message_name   text        NOT NULL DEFAULT '',
    message_id     text        NOT NULL DEFAULT '',
    content_key    uuid,
    -- The version of each later step when the file was accepted, as CODE=bundle/version.
    step_versions  text[]      NOT NULL DEFAULT '{}',
    reason_code    text,
    reason_detail  text,
    UNIQUE (partner_id, channel_name, claim)
);
CREATE INDEX ON payment_file (partner_id, id);
CREATE INDEX ON payment_file (correlation_id);
CREATE INDEX ON payment_file (partner_id, content_key) WHERE content_key IS NOT NULL;
CREATE INDEX ON payment_file (partner_id, md5(message_id)) WHERE content_key IS NOT NULL;

-- What is left to do for a file: its intake, each part of its postings, and its reports.
CREATE TABLE work (
    file_id      bigint      NOT NULL REFERENCES payment_file,
    kind         text        NOT NULL,
    part         integer     NOT NULL,
    partner_id   text        NOT NULL,
    due_at       timestamptz NOT NULL DEFAULT now(),
    -- New with each claim, so that a worker who lost its claim can commit nothing under it.
    -- Being unique makes it a key: FOR KEY SHARE then blocks a takeover, but not the renewal of the lease.
    token        bigint UNIQUE,
    leased_until timestamptz,
    -- More came in while it was claimed.
    again        boolean     NOT NULL DEFAULT false,
    failures     integer     NOT NULL DEFAULT 0,
    wait_code    text,
    wait_detail  text,
    -- The step or extension whose arrival ends the wait.
    wait_for     text,
    -- What sort of wait it is; see Wait.Kind.
    wait_kind    text,
    -- While posting: how many of the provider's connections it has, and how many it could use.
    provider     text,
    lanes        integer     NOT NULL DEFAULT 0,
    lanes_wanted integer     NOT NULL DEFAULT 0,
    lanes_until  timestamptz,
    PRIMARY KEY (file_id, kind, part)
);
CREATE INDEX ON work (kind, due_at);
CREATE SEQUENCE work_token;

-- Payments are packed by group; docs/store.md gives the layouts.
CREATE TABLE payment_group (
    file_id        bigint  NOT NULL,
    first_position integer NOT NULL,
    payments       bytea   NOT NULL,
    PRIMARY KEY (file_id, first_position)
);
ALTER TABLE payment_group ALTER payments SET STORAGE EXTERNAL;

-- Apart from the payments, so that a change of state rewrites a kilobyte and no more.
CREATE TABLE group_state (
    file_id        bigint      NOT NULL,
    first_position integer     NOT NULL,
    states         bytea       NOT NULL,
    screened       boolean     NOT NULL,
    changed_at     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (file_id, first_position)
) WITH (fillfactor = 50);

-- Every change of state, with its reason or core reference. Rows are only ever added.
CREATE TABLE payment_journal (
    file_id        bigint      NOT NULL,
    first_position integer     NOT NULL,
    id             bigint GENERATED ALWAYS AS IDENTITY,
    at             timestamptz NOT NULL DEFAULT clock_timestamp(),
    node           text        NOT NULL,
    token          bigint      NOT NULL,
    changes        bytea       NOT NULL,
    PRIMARY KEY (file_id, first_position, id)
);
ALTER TABLE payment_journal ALTER changes SET STORAGE EXTERNAL;

-- Gives each partner its own range of duplicate keys.
CREATE TABLE key_space (
    partner_id text PRIMARY KEY,
    number     integer GENERATED ALWAYS AS IDENTITY UNIQUE
);

-- Payments that are equal but for their value date share a fingerprint, and take slots 0, 1, 2... in turn.
-- Whether a row still counts is read from the state of its payment, so a rejection never has to touch this table.
CREATE TABLE payment_key (
    fingerprint uuid    NOT NULL,
    file_id     bigint  NOT NULL,
    slot        integer NOT NULL,
    position    integer NOT NULL,
    value_date  date    NOT NULL,
    PRIMARY KEY (fingerprint, slot)
);

CREATE TABLE report (
    file_id      bigint      NOT NULL REFERENCES payment_file,
    number       integer     NOT NULL,
    kind         text        NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    -- How long the file's journal was, which tells whether there is news since.
    journal_rows bigint      NOT NULL,
    -- Set once the report is written.
    name         text,
    content_id   bigint,
    size_bytes   bigint,
    delivered_at timestamptz,
    PRIMARY KEY (file_id, number)
);

-- Which channels each event goes to.
CREATE TABLE event_channel_def (
    event_code text  NOT NULL,
    channel    text  NOT NULL,
    type       text  NOT NULL,
    settings   jsonb NOT NULL,
    PRIMARY KEY (event_code, channel)
);

-- Events that a channel has yet to be given, written in the same transaction as their facts.
CREATE TABLE event_outbox (
    -- Empty for instructions to clearing that were written while there was no channel for them.
    channel        text        NOT NULL,
    id             bigint GENERATED ALWAYS AS IDENTITY,
    event_code     text        NOT NULL,
    file_id        bigint      NOT NULL,
    at             timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- An event for each payment of this group whose bit is set...
    first_position integer,
    payments       bytea,
    -- ...among which are instructions to clearing, so the row is never dropped undelivered...
    clearing       boolean     NOT NULL DEFAULT false,
    -- ...or one event, for this row of audit_event.
    audit_id       bigint,
    PRIMARY KEY (channel, id)
);

CREATE TABLE audit_event (
    file_id  bigint      NOT NULL,
    id       bigint GENERATED ALWAYS AS IDENTITY,
    at       timestamptz NOT NULL,
    node     text        NOT NULL,
    event    text        NOT NULL,
    step     text        NOT NULL,
    bundle   text        NOT NULL,
    detail   text        NOT NULL,
    PRIMARY KEY (file_id, id)
);

-- Versions of bundles, as bundle/version, that do not serve everyone: candidates, and those rolled back.
CREATE TABLE version_choice (
    origin       text PRIMARY KEY,
    rolled_back  boolean NOT NULL,
    promoted_for text[]  NOT NULL
);

-- A partner's own step that has been live. While it is absent the partner's files wait.
CREATE TABLE own_step (
    partner_id text NOT NULL,
    kind       text NOT NULL,
    name       text NOT NULL,
    PRIMARY KEY (partner_id, kind, name)
);

-- One row for each start of a gateway process.
CREATE TABLE node (
    id         text PRIMARY KEY,
    started_at timestamptz NOT NULL DEFAULT now(),
    seen_at    timestamptz NOT NULL DEFAULT now(),
    -- Set only when the process is known to have ended; silence proves nothing.
    dead_at    timestamptz
);

-- The partner is empty for a pause of all posting.
CREATE TABLE posting_pause (
    partner_id text PRIMARY KEY,
    actor      text        NOT NULL,
    reason     text        NOT NULL,
    since      timestamptz NOT NULL DEFAULT now()
);

-- A row while a provider's circuit is open.
CREATE TABLE core_breaker (
    provider    text PRIMARY KEY,
    cause       text        NOT NULL,
    since       timestamptz NOT NULL DEFAULT now(),
    failures    integer     NOT NULL,
    doubts      integer     NOT NULL,
    retry_at    timestamptz NOT NULL,
    -- The claim that is finding out whether the core is back.
    probe_token bigint
);

-- A restore or a fail-over changes the system identifier or the timeline, and may have forgotten intents.
CREATE VIEW current_database_identity AS
SELECT system_identifier AS system_id, left(pg_walfile_name(pg_current_wal_lsn()), 8) AS timeline FROM pg_control_system();
CREATE TABLE trusted_database_identity AS SELECT * FROM current_database_identity;
