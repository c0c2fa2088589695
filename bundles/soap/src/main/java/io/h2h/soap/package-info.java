/** SOAP 1.1 for partners: submit and status. */
@NullMarked
package io.h2h.soap;

import org.jspecify.annotations.NullMarked;
