/** Tables and views: how they are created, and how their columns change. */
@NullMarked
package dev.freshet.account.table;

import org.jspecify.annotations.NullMarked;
