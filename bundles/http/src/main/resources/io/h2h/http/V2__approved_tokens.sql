ALTER TABLE http_token ADD awaits_approval boolean NOT NULL DEFAULT false;
