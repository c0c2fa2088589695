-- Single payments that were answered as pending, until their final status is on the reply topic.
CREATE TABLE kafka_pending_payment (
    partner_id     text    NOT NULL,
    channel_name   text    NOT NULL,
    file_id        bigint  NOT NULL,
    position       integer NOT NULL,
    reference      text    NOT NULL,
    -- The message that brought it.
    topic          text    NOT NULL,
    partition_no   integer NOT NULL,
    offset_no      bigint  NOT NULL,
    message_key    bytea   NOT NULL,
    correlation_id text,
    -- The file's state and the length of its journal at the last look, which tell whether there is news.
    seen           text    NOT NULL DEFAULT '',
    PRIMARY KEY (partner_id, channel_name, file_id, position)
);
