-- What each node says of itself, so that any node can tell where they differ. It holds no secret.
CREATE TABLE node_fact (
    node  text NOT NULL,
    name  text NOT NULL,
    value text NOT NULL,
    PRIMARY KEY (node, name)
);
