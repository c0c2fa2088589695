/** The operators' pages. They call the same services as the console's commands, and check the role themselves. */
@NullMarked
package io.h2h.web;

import org.jspecify.annotations.NullMarked;
