-- The review cases that are with the engine. The id is the business key there.
CREATE TABLE camunda_case (
    case_id text PRIMARY KEY,
    since   timestamptz NOT NULL DEFAULT now(),
    -- When a node next holds it against the queue and the engine.
    due_at  timestamptz NOT NULL DEFAULT now()
);
