package dev.freshet.datafile;

import dev.freshet.value.SqlType;

/** A column of a file. Whatever is nested is a VARIANT. */
public record FileColumn(String name, SqlType type, boolean nullable) {}
