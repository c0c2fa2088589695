-- Names a ruling that came from another system, so that it is carried out once.
ALTER TABLE proposal ADD source text UNIQUE;
CREATE INDEX ON proposal (id) WHERE state = 'OPEN';

CREATE TABLE proposed_letter (
    proposal_id bigint NOT NULL REFERENCES proposal,
    file_id     bigint NOT NULL,
    -- Which of the file's failures it was about.
    occurrence  text   NOT NULL,
    PRIMARY KEY (proposal_id, file_id)
);
