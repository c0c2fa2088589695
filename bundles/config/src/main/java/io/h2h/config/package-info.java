/** The bank, its partners and their profiles: rows in PostgreSQL, edited as YAML and served from memory. */
@NullMarked
package io.h2h.config;

import org.jspecify.annotations.NullMarked;
