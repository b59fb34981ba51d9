/** The bytes of data files: their types, their compression, and the records that they hold. */
@NullMarked
package dev.freshet.datafile;

import org.jspecify.annotations.NullMarked;
