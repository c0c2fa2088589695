-- First, and in the strongest mode needed below, so that no file arrives between the trigger and the filling.
LOCK TABLE payment_file IN SHARE ROW EXCLUSIVE MODE;

-- Files that are yet to be indexed, or to finish and be counted. A trigger lists them, since ids do not follow commits.
CREATE TABLE search_backlog (
    file_id       bigint PRIMARY KEY REFERENCES payment_file ON DELETE CASCADE,
    -- The first group that has no filter; null once all have one.
    next_position integer DEFAULT 0
);
CREATE FUNCTION note_file_for_search() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO search_backlog (file_id) VALUES (NEW.id);
    RETURN NULL;
END $$;
CREATE TRIGGER search AFTER INSERT ON payment_file FOR EACH ROW EXECUTE FUNCTION note_file_for_search();
INSERT INTO search_backlog (file_id) SELECT id FROM payment_file;

-- A Bloom filter of each group's references and accounts; docs/web-console.md gives the layout.
CREATE TABLE search_filter (
    file_id        bigint  NOT NULL REFERENCES payment_file ON DELETE CASCADE,
    first_position integer NOT NULL,
    blocks         integer NOT NULL,
    bits           varbit  NOT NULL,
    PRIMARY KEY (file_id, first_position)
);
-- That of a group of the default size just fits in its row.
ALTER TABLE search_filter ALTER bits SET STORAGE MAIN;

-- Sums over the last days' finished files...
CREATE TABLE search_volume (
    minute        timestamptz NOT NULL,
    partner_id    text        NOT NULL,
    files         bigint      NOT NULL,
    refused_files bigint      NOT NULL,
    paid          bigint      NOT NULL,
    rejected      bigint      NOT NULL,
    PRIMARY KEY (minute, partner_id)
);

-- ...and over their indexed payments.
CREATE TABLE search_amount (
    minute   timestamptz NOT NULL,
    currency text        NOT NULL,
    amount   numeric     NOT NULL,
    PRIMARY KEY (minute, currency)
);
