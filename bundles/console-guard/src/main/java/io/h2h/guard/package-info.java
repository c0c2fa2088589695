/**
 * Karaf's ACL covers commands, but its shell is also a language, with redirection to files and reflection on any object.
 * So only admins get that shell over SSH.
 */
@NullMarked
package io.h2h.guard;

import org.jspecify.annotations.NullMarked;
