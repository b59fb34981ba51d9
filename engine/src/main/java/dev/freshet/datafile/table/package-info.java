/** Reads a user's own table of rows, as a spreadsheet or a program saved it. */
@NullMarked
package dev.freshet.datafile.table;

import org.jspecify.annotations.NullMarked;
