-- What partners see in their mailboxes: uploads under a temporary name (INBOX) and reports (OUTBOX).
CREATE TABLE mailbox_file (
    partner_id   text             NOT NULL,
    channel_name text             NOT NULL,
    folder       text             NOT NULL,
    name         text COLLATE "C" NOT NULL,
    content_id   bigint           NOT NULL UNIQUE,
    size_bytes   bigint           NOT NULL,
    stored_at    timestamptz      NOT NULL DEFAULT now(),
    PRIMARY KEY (partner_id, channel_name, folder, name)
);
CREATE INDEX ON mailbox_file (stored_at) WHERE folder = 'INBOX';
