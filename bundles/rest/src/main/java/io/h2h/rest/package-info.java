/** The REST API for partners. */
@NullMarked
package io.h2h.rest;

import org.jspecify.annotations.NullMarked;
