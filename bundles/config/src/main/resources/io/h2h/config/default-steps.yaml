# The steps of a phase that a profile leaves out. They are copied into the profile when it is applied.
intake: [PGP_DECRYPT, FILE_VALIDATE, TRANSFORM_INBOUND, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]
screening: []
posting: [FINACLE_POST, EMIT_AUDIT]
reporting: [TRANSFORM_ACK, PGP_ENCRYPT, DELIVER_ACK]
