/** The one CamelContext, and the routes and endpoints that other bundles bring to it. */
@NullMarked
package io.h2h.core.camel;

import org.jspecify.annotations.NullMarked;
