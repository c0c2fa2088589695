/**
 * The program that runs specs in a JVM of its own. Its class path has the engines' libraries and {@code XmlElement},
 * and nothing else of the container.
 */
@NullMarked
package io.h2h.mapping.worker;

import org.jspecify.annotations.NullMarked;
