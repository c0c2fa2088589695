-- Who relays each channel. Nothing that posts ever reads or locks this table.
CREATE TABLE event_relay (
    channel      text PRIMARY KEY,
    holder       uuid,
    node         text        NOT NULL DEFAULT '',
    leased_until timestamptz NOT NULL DEFAULT '-infinity',
    -- Empty while the channel delivers.
    last_error   text        NOT NULL DEFAULT ''
);
