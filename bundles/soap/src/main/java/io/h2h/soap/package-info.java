/** The SOAP API for partners. */
@NullMarked
package io.h2h.soap;

import org.jspecify.annotations.NullMarked;
