ALTER TABLE integration_profile ADD COLUMN single_payments boolean NOT NULL DEFAULT false;
