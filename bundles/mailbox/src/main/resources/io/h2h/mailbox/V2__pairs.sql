-- Finished uploads that wait for their other half: a file for its detached signature, or a signature for its file.
CREATE TABLE mailbox_pair (
    -- The content id of the half that came first.
    id                bigint PRIMARY KEY,
    partner_id        text        NOT NULL,
    channel_name      text        NOT NULL,
    message_type      text        NOT NULL,
    stem              text        NOT NULL,
    -- The file's, or until it comes the signature's.
    name              text        NOT NULL,
    file_content      bigint,
    file_bytes        bigint      NOT NULL DEFAULT 0,
    signature_content bigint,
    signature_bytes   bigint      NOT NULL DEFAULT 0,
    due_at            timestamptz NOT NULL,
    -- Nothing more joins it, and any node may hand it in.
    closed            boolean     NOT NULL DEFAULT false
);
CREATE INDEX ON mailbox_pair (partner_id, channel_name, stem);
