/** The properties and parameters of objects, each declared once. */
@NullMarked
package dev.freshet.catalog.setting;

import org.jspecify.annotations.NullMarked;
