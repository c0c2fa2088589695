-- Who changed what, and when. Nodes watch the newest row's stamp. Stamps are random, not counted, so that a node also
-- notices a database that was restored and then changed again.
CREATE TABLE config_change (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    stamp    uuid        NOT NULL,
    at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    actor    text        NOT NULL,
    changes  text[]      NOT NULL,
    -- The changed bank and partners as they then were, in YAML. Empty for a schema.
    document text        NOT NULL
);

CREATE TABLE bank (
    only_row            boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name                text   NOT NULL,
    time_zone           text   NOT NULL,
    bics                text[] NOT NULL,
    clearing_codes      text[] NOT NULL,
    iban_ranges         json   NOT NULL,
    account_ids         json   NOT NULL,
    settlement_accounts json   NOT NULL,
    -- References, never the keys.
    pgp_keys            json   NOT NULL
);

CREATE TABLE partner (
    id             text PRIMARY KEY,
    -- Of the last change to it, or to its keys, channels or profiles.
    stamp          uuid    NOT NULL,
    name           text    NOT NULL,
    enabled        boolean NOT NULL,
    debit_accounts text[]  NOT NULL
);

CREATE TABLE partner_key (
    partner_id text    NOT NULL REFERENCES partner,
    position   integer NOT NULL,
    armored    text    NOT NULL,
    PRIMARY KEY (partner_id, position)
);

CREATE TABLE channel_config (
    partner_id   text    NOT NULL REFERENCES partner,
    name         text    NOT NULL,
    position     integer NOT NULL,
    type         text    NOT NULL,
    enabled      boolean NOT NULL,
    message_type text    NOT NULL,
    -- Not jsonb, which would reorder the keys.
    settings     json    NOT NULL,
    PRIMARY KEY (partner_id, name)
);

-- Files refer to versions, so only retired_at ever changes, and no version, step or rule is deleted.
CREATE TABLE integration_profile (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    partner_id    text        NOT NULL REFERENCES partner,
    message_type  text        NOT NULL,
    environment   text        NOT NULL,
    version       integer     NOT NULL,
    batch_size    integer     NOT NULL,
    concurrency   integer     NOT NULL,
    max_retries   integer     NOT NULL,
    own_bank_only boolean     NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    retired_at    timestamptz,
    UNIQUE (partner_id, message_type, environment, version)
);
CREATE UNIQUE INDEX ON integration_profile (partner_id, message_type, environment) WHERE retired_at IS NULL;

CREATE TABLE route_step (
    profile_id bigint  NOT NULL REFERENCES integration_profile,
    position   integer NOT NULL,
    phase      text    NOT NULL,
    code       text    NOT NULL,
    settings   json    NOT NULL,
    PRIMARY KEY (profile_id, position)
);

CREATE TABLE validation_rule (
    profile_id bigint  NOT NULL REFERENCES integration_profile,
    position   integer NOT NULL,
    field      text    NOT NULL,
    required   boolean NOT NULL,
    pattern    text,
    max_length integer,
    one_of     text[]  NOT NULL,
    min_amount numeric,
    max_amount numeric,
    currency   text,
    hold       boolean NOT NULL,
    message    text,
    PRIMARY KEY (profile_id, position)
);

CREATE TABLE xml_schema (
    namespace text PRIMARY KEY,
    sha256    text  NOT NULL,
    xsd       bytea NOT NULL
);
