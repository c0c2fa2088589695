-- Profile versions refer to these, so only retired_at ever changes, and no row is deleted.
CREATE TABLE transform_spec (
    name       text        NOT NULL,
    version    integer     NOT NULL,
    settings   json        NOT NULL,
    -- The definitions that this one names, each as KIND/name.
    uses       text[]      NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    retired_at timestamptz,
    PRIMARY KEY (name, version)
);
CREATE UNIQUE INDEX ON transform_spec (name) WHERE retired_at IS NULL;

CREATE TABLE ack_template (LIKE transform_spec INCLUDING ALL);
CREATE TABLE flow_definition (LIKE transform_spec INCLUDING ALL);

CREATE VIEW definition AS
    SELECT 'TRANSFORM' AS kind, * FROM transform_spec
    UNION ALL SELECT 'ACK_TEMPLATE', * FROM ack_template
    UNION ALL SELECT 'FLOW', * FROM flow_definition;

CREATE TABLE profile_definition (
    profile_id bigint  NOT NULL REFERENCES integration_profile ON DELETE CASCADE,
    kind       text    NOT NULL,
    name       text    NOT NULL,
    version    integer NOT NULL,
    PRIMARY KEY (profile_id, kind, name)
);
